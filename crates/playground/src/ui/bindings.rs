//! The objects that web/page/main.ts hands to the page.

use super::code::bindings::{Inspector, Layers};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    pub type Bindings;
    #[wasm_bindgen(method)]
    pub fn connect(this: &Bindings, on_edit: JsValue, on_lines: JsValue, on_end: JsValue);
    #[wasm_bindgen(method, getter)]
    pub fn editor(this: &Bindings) -> Editor;
    #[wasm_bindgen(method, getter)]
    pub fn runner(this: &Bindings) -> Runner;
    #[wasm_bindgen(method, getter)]
    pub fn inspector(this: &Bindings) -> Inspector;
    #[wasm_bindgen(method, getter)]
    pub fn layers(this: &Bindings) -> Layers;
    #[wasm_bindgen(method, js_name = followEnd)]
    pub fn follow_end(this: &Bindings, scroller: &web_sys::Element);
    #[wasm_bindgen(method, catch, js_name = readFile)]
    pub async fn read_file(this: &Bindings, input: &web_sys::HtmlInputElement) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, js_name = saveFile)]
    pub fn save_file(this: &Bindings, name: &str, text: &str);
    #[wasm_bindgen(method, catch)]
    pub async fn copy(this: &Bindings, text: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(method, catch, js_name = loadLessons)]
    pub async fn load_lessons(this: &Bindings) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, getter)]
    pub fn compare(this: &Bindings) -> Compare;

    pub type Compare;
    #[wasm_bindgen(method, setter = onEdit)]
    pub fn set_on_edit(this: &Compare, on_edit: JsValue);
    #[wasm_bindgen(method, getter)]
    pub fn editor(this: &Compare) -> Editor;
    #[wasm_bindgen(method)]
    pub async fn run(
        this: &Compare,
        name: &str,
        text: &str,
        is_typescript: bool,
        flags: Vec<String>,
        limit: f64,
    ) -> JsValue;
    #[wasm_bindgen(method)]
    pub fn stop(this: &Compare);

    pub type Editor;
    #[wasm_bindgen(method)]
    pub fn attach(this: &Editor, parent: &web_sys::Element);
    #[wasm_bindgen(method)]
    pub fn load(this: &Editor, text: &str);
    #[wasm_bindgen(method)]
    pub fn text(this: &Editor) -> String;
    #[wasm_bindgen(method, js_name = setTypeScript)]
    pub fn set_typescript(this: &Editor, is_typescript: bool);
    #[wasm_bindgen(method, js_name = setLabel)]
    pub fn set_label(this: &Editor, label: &str);
    #[wasm_bindgen(method, js_name = pinPositions)]
    pub fn pin_positions(this: &Editor);
    #[wasm_bindgen(method)]
    pub fn select(this: &Editor, start: u32, end: u32);
    #[wasm_bindgen(method, js_name = setMarks)]
    pub fn set_marks(this: &Editor, json: &str);

    pub type Runner;
    #[wasm_bindgen(method)]
    pub fn start(this: &Runner, name: &str, text: &str, is_typescript: bool, flags: Vec<String>);
    #[wasm_bindgen(method)]
    pub fn stop(this: &Runner);
    #[wasm_bindgen(method)]
    pub fn measure(
        this: &Runner,
        name: &str,
        text: &str,
        is_typescript: bool,
        flags: Vec<String>,
        limit: u32,
        on_report: JsValue,
        on_end: JsValue,
    );
    #[wasm_bindgen(method, js_name = stopMeasuring)]
    pub fn stop_measuring(this: &Runner);
}
