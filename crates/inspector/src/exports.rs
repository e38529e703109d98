//! What JavaScript can call. web/inspector/instance.ts is the other side.

use crate::Pane;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Inspector(Pane);

#[wasm_bindgen]
impl Inspector {
    /// `name` is what the run's events call the source.
    #[wasm_bindgen(constructor)]
    pub fn new(name: &str, source: &str, is_typescript: bool) -> Inspector {
        Inspector(Pane::new(name, source, is_typescript))
    }

    /// Takes the run's next events, as JSON Lines.
    pub fn follow(&mut self, lines: &str) {
        self.0.follow(lines);
    }

    /// Takes a measuring run's `profiled` event, as JSON.
    pub fn measure(&mut self, line: &str) {
        self.0.measure(line);
    }

    /// Takes the JSON of an `inspection::Request`, and returns that of the answer.
    pub fn ask(&mut self, request: &str) -> Result<String, JsError> {
        Ok(serde_json::to_string(&self.0.ask(serde_json::from_str(request)?))?)
    }

    /// The wasm of the version that is open.
    pub fn module(&self) -> Vec<u8> {
        self.0.module().into()
    }
}

#[wasm_bindgen(js_name = eraseTypes)]
pub fn erase_types(source: &str) -> Result<String, JsError> {
    crate::erase_types(source).map_err(|problem| JsError::new(&problem))
}

#[wasm_bindgen]
pub fn disassemble(module: &[u8]) -> String {
    crate::disassemble(module)
}
