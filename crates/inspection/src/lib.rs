//! What the Code pane asks the inspector, and what it gets to show around the listings.
//!
//! The inspector, in its worker, holds the pane's whole state and words everything that comes from a program. So the
//! page, which everyone downloads, needs to know nothing of bytecode or graphs.
#![forbid(unsafe_code)]

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Layer {
    JavaScript,
    Syntax,
    Bytecode,
    Stubs,
    Graph,
    Wasm,
}

impl Layer {
    pub const ALL: [Layer; 6] =
        [Layer::JavaScript, Layer::Syntax, Layer::Bytecode, Layer::Stubs, Layer::Graph, Layer::Wasm];
}

/// Numbers are those of the last [`Frame`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Action {
    /// The settings have changed, or more events have come.
    Refresh,
    Function(u32),
    Version(u32),
    Stage(u32),
    Remark(u32),
    /// Opens what the event with this index in the run is about, as soon as it has come.
    Event(u32),
    /// A range in UTF-16 units, of a layer's listing or else of the source.
    Select(Option<Layer>, u32, u32),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Request {
    pub action: Action,
    pub is_chinese: bool,
    pub layers: Vec<Layer>,
    /// Part of the name of the functions to list.
    pub filter: String,
    /// The [`Frame::chosen`] of the run before.
    pub chosen: Option<String>,
}

/// All that the pane shows besides its listings.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    /// Why there is nothing to show, such as a syntax error.
    pub problem: Option<String>,
    pub functions: Picker,
    /// How many the source has, listed or not.
    pub function_count: u32,
    /// The function's name, if it has one and the reader chose it.
    pub chosen: Option<String>,
    pub versions: Picker,
    /// Why each empty layer is so.
    pub empty: Vec<(Layer, String)>,
    pub stage: Option<Stage>,
    pub details: Details,
    /// The file name for the version's wasm module.
    pub module: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Picker {
    /// Headings, each over numbers and their labels.
    pub groups: Vec<(String, Vec<(u32, String)>)>,
    pub selected: u32,
}

/// The graph after one pass.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stage {
    pub index: u32,
    pub count: u32,
    pub name: String,
    /// What the pass changed, in a few words.
    pub changes: String,
    /// Whether the graph is small enough to draw. It can always be listed.
    pub can_be_drawn: bool,
    pub remarks: Vec<Remark>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Remark {
    pub acted: bool,
    pub subject: String,
    pub reason: String,
}

/// About the selection, or else about the version.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Details {
    /// Code.
    pub title: String,
    /// With code between backticks.
    pub help: String,
    pub facts: Vec<Fact>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fact {
    pub term: String,
    pub text: String,
    /// The index in the run of the deopt or invalidation that this is about. The page adds that event's cause.
    pub failure: Option<u32>,
}
