//! The tools for seven-segment displays, for a Worker of their own on the static site. No learner of the harmonica
//! downloads them.

use reedout_practice::DisplayRequest;
use wasm_bindgen::prelude::*;

/// See [`DisplayRequest::answer`]. A refusal is thrown as a string of JSON.
#[wasm_bindgen]
pub fn answer(request: &str, file: &[u8]) -> Result<String, JsValue> {
    let request: DisplayRequest = serde_json::from_str(request).map_err(JsError::from)?;
    match request.answer(file) {
        Ok(answer) => Ok(serde_json::to_string(&answer).map_err(JsError::from)?),
        Err(refusal) => Err(serde_json::to_string(&refusal).map_err(JsError::from)?.into()),
    }
}
