//! What the worker does for the engine.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = device)]
extern "C" {
    /// Whether these words may be read. They may not if they have ended a worker before.
    #[wasm_bindgen(js_name = beginReading)]
    pub fn begin_reading(text: &str) -> bool;

    #[wasm_bindgen(js_name = endReading)]
    pub fn end_reading();

    /// Hands a file to the system.
    pub fn save(name: &str, bytes: &[u8]);

    /// It throws the cause, as text, when there is no answer. `headers` is a JSON list of pairs.
    #[wasm_bindgen(catch)]
    pub fn send(method: &str, url: &str, headers: &str, body: &[u8]) -> Result<Answer, JsValue>;
}

#[wasm_bindgen]
extern "C" {
    pub type Answer;

    #[wasm_bindgen(method, getter)]
    pub fn status(this: &Answer) -> u16;

    /// Its `WWW-Authenticate`.
    #[wasm_bindgen(method, getter)]
    pub fn challenge(this: &Answer) -> Option<String>;

    #[wasm_bindgen(method, getter)]
    pub fn body(this: &Answer) -> Vec<u8>;
}
