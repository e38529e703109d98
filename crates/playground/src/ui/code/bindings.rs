//! web/page/inspector.ts and web/page/layers.ts.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    pub type Inspector;
    #[wasm_bindgen(method, catch)]
    pub async fn erase(this: &Inspector, source: &str) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method)]
    pub fn begin(this: &Inspector, name: &str, text: &str, is_typescript: bool);
    #[wasm_bindgen(method)]
    pub fn measure(this: &Inspector, line: &str);

    pub type Layers;
    #[wasm_bindgen(method)]
    pub fn open(this: &Layers, on_action: JsValue, on_frame: JsValue, on_failure: JsValue);
    #[wasm_bindgen(method)]
    pub fn close(this: &Layers);
    #[wasm_bindgen(method)]
    pub fn attach(this: &Layers, layer: &str, parent: &web_sys::Element, label: &str);
    #[wasm_bindgen(method, js_name = setPicture)]
    pub fn set_picture(this: &Layers, wants_picture: bool);
    #[wasm_bindgen(method)]
    pub fn ask(this: &Layers, request: &str);
    #[wasm_bindgen(method)]
    pub fn download(this: &Layers, name: &str);
}
