//! The reader of pictures, for a Worker of its own on the static site. It is apart from the rest of the engine, so that
//! nobody downloads it who has no use for it.

use reedout_practice::ScanRequest;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// Whoever is told how far the reading has come.
    #[wasm_bindgen(typescript_type = "{ tell(share: number): void }")]
    pub type Watcher;

    #[wasm_bindgen(method)]
    fn tell(watcher: &Watcher, share: f32);
}

/// See [`ScanRequest::scan`]. A refusal is thrown as a string of JSON.
#[wasm_bindgen]
pub fn answer(request: &str, files: &[u8], watcher: &Watcher) -> Result<String, JsValue> {
    let request: ScanRequest = serde_json::from_str(request).map_err(JsError::from)?;
    match request.scan(files, |share| watcher.tell(share)) {
        Ok(answer) => Ok(serde_json::to_string(&answer).map_err(JsError::from)?),
        Err(refusal) => Err(serde_json::to_string(&refusal).map_err(JsError::from)?.into()),
    }
}
