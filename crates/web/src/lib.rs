//! The practice page's engine, for the Worker of the static site. It does for that what the server's routes do for
//! `reedout practice`: requests and answers are the same JSON.
//!
//! A refusal is thrown as a string of JSON, and a request that the page should never have made as an `Error`.

use std::sync::mpsc::{Receiver, channel};

use reedout_harmonica::Fonts;
use reedout_practice::{Engine, Live, Player, Report};
use serde::{Serialize, de::DeserializeOwned};
use wasm_bindgen::prelude::*;

fn parse<T: DeserializeOwned>(json: &str) -> Result<T, JsError> {
    Ok(serde_json::from_str(json)?)
}

fn json(answer: &impl Serialize) -> String {
    serde_json::to_string(answer).unwrap_or_default()
}

fn refuse(report: Report) -> JsValue {
    json(&report).into()
}

/// Answers requests.
#[wasm_bindgen]
pub struct Host {
    engine: Engine,
    fonts: Fonts,
    missing: Receiver<char>,
}

#[wasm_bindgen]
impl Host {
    /// With only the built-in font.
    pub fn create() -> Self {
        let (tell, missing) = channel();
        let mut fonts = Fonts::default();
        // A font cannot be waited for here, so the Worker fetches it afterwards and asks again.
        fonts.find_with(move |character| {
            let _ = tell.send(character);
            None
        });
        Self { engine: Engine::default(), fonts, missing }
    }

    /// The characters that no font was found for since the last call.
    pub fn missing(&mut self) -> String {
        self.missing.try_iter().collect()
    }

    /// Adds a WOFF2 font.
    #[wasm_bindgen(js_name = addFont)]
    pub fn add_font(&mut self, woff2: &[u8]) -> Result<(), JsError> {
        let font = wuff::decompress_woff2(woff2).map_err(|_| JsError::new("this is not a WOFF2 font"))?;
        Ok(self.fonts.add(font, 0)?)
    }

    /// See [`Engine::start`].
    pub fn start(&self) -> String {
        json(&self.engine.start())
    }

    /// See [`Engine::open`].
    pub fn open(&self, request: &str, file: Vec<u8>) -> Result<String, JsValue> {
        Ok(json(&self.engine.open(file, &parse(request)?).map_err(refuse)?))
    }

    /// See [`Engine::view`].
    pub fn view(&mut self, request: &str) -> Result<String, JsValue> {
        Ok(json(&self.engine.view(&parse(request)?, &mut self.fonts).map_err(refuse)?))
    }

    /// See [`Engine::mend`].
    pub fn mend(&self, request: &str) -> Result<String, JsValue> {
        Ok(json(&self.engine.mend(&parse(request)?).map_err(refuse)?))
    }

    /// See [`Engine::contents`].
    pub fn contents(&self, request: &str) -> Result<String, JsValue> {
        Ok(json(&self.engine.contents(&parse(request)?).map_err(refuse)?))
    }

    /// See [`Engine::grade`].
    pub fn grade(&self, request: &str) -> Result<String, JsValue> {
        Ok(json(&self.engine.grade(&parse(request)?).map_err(refuse)?))
    }

    /// See [`Engine::course`].
    pub fn course(&self, request: &str) -> Result<String, JsValue> {
        Ok(json(&self.engine.course(&parse(request)?).map_err(refuse)?))
    }

    /// See [`Engine::drill`].
    pub fn drill(&self, request: &str) -> Result<String, JsValue> {
        Ok(json(&self.engine.drill(&parse(request)?)))
    }

    /// See [`Engine::pdf`].
    pub fn pdf(&mut self, request: &str) -> Result<Vec<u8>, JsValue> {
        self.engine.pdf(&parse(request)?, &mut self.fonts).map_err(refuse)
    }

    /// See [`Engine::midi`].
    pub fn midi(&self, request: &str) -> Result<Vec<u8>, JsValue> {
        self.engine.midi(&parse(request)?).map_err(refuse)
    }

    /// See [`Engine::wav`].
    pub fn wav(&self, request: &str) -> Result<Vec<u8>, JsValue> {
        self.engine.wav(&parse(request)?).map_err(refuse)
    }
}

/// One round's sound. See [`Player`].
#[wasm_bindgen]
pub struct Playing(Player);

#[wasm_bindgen]
impl Playing {
    /// See [`Engine::play`].
    pub fn create(host: &Host, request: &str) -> Result<Self, JsValue> {
        Ok(Self(host.engine.play(&parse(request)?).map_err(refuse)?))
    }

    /// See [`Player::timing`].
    pub fn timing(&self) -> String {
        json(self.0.timing())
    }

    /// See [`Player::next_block`].
    #[wasm_bindgen(js_name = nextBlock)]
    pub fn next_block(&mut self) -> Vec<f32> {
        self.0.next_block()
    }
}

/// One microphone. See [`Live`]. Each call returns its news, as JSON.
#[wasm_bindgen]
pub struct Listening(Live);

#[wasm_bindgen]
impl Listening {
    /// It hears nothing until it has been given a rate.
    pub fn create() -> Self {
        Self(Live::default())
    }

    /// See [`Live::obey`]. The page has shown a song's error already, so that is no news.
    pub fn obey(&mut self, host: &Host, order: &str) -> Result<Vec<String>, JsError> {
        Ok(self.0.obey(parse(order)?, &host.engine).unwrap_or_default().iter().map(json).collect())
    }

    /// See [`Live::hear`].
    pub fn hear(&mut self, samples: Vec<f32>) -> Vec<String> {
        self.0.hear(samples).iter().map(json).collect()
    }
}
