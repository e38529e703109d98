//! A layer as text, of which each line knows where it comes from. web/inspector/protocol.ts has the same types.

use bytecode::Span;
use contract::Place;
use serde::Serialize;

/// The page has to hold them, and nobody reads more.
pub const MOST_LINES: usize = 100_000;
/// Neighbouring lines of source, and what comes from them, take this many colours in turn.
const BANDS: u32 = 6;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Link {
    /// For what comes from an instruction.
    pub place: Option<Place>,
    /// Which of the things that come from it: a node of the graph, or a case of a stub.
    pub node: Option<u32>,
    /// For what comes straight from the source.
    pub span: Option<Span>,
}

impl Link {
    pub fn place(place: Place) -> Link {
        Link { place: Some(place), ..Link::default() }
    }

    pub fn node(place: Place, node: u32) -> Link {
        Link { node: Some(node), ..Link::place(place) }
    }

    pub fn span(span: Span) -> Link {
        Link { span: Some(span), ..Link::default() }
    }
}

pub fn band(line: u32) -> String {
    format!("band{}", line % BANDS)
}

/// A box of the graph: some lines of the listing, and the boxes that control goes on to.
#[derive(Clone, Serialize)]
pub struct Block {
    pub first: usize,
    pub end: usize,
    pub successors: Vec<u32>,
}

/// What the page draws.
#[derive(Clone, Default, Serialize)]
pub struct Drawn {
    pub text: String,
    /// For each line. Without them, lines are numbered.
    pub gutter: Vec<String>,
    pub classes: Vec<String>,
    pub blocks: Vec<Block>,
    /// The position to show first.
    pub focus: u32,
}

#[derive(Default)]
pub struct Listing {
    pub drawn: Drawn,
    /// Each line's range in UTF-16 units.
    pub rows: Vec<([u32; 2], Link)>,
    pub omitted: usize,
}

impl Listing {
    pub fn push(&mut self, gutter: impl Into<String>, text: &str, class: String, link: Link) {
        if self.rows.len() == MOST_LINES {
            self.omitted += 1;
        } else {
            self.push_beyond_limit(gutter.into(), text, class, link);
        }
    }

    pub fn push_beyond_limit(&mut self, gutter: String, text: &str, class: String, link: Link) {
        let start = self.rows.last().map_or(0, |([_, end], _)| end + 1);
        if start > 0 {
            self.drawn.text.push('\n');
        }
        // A name or a string may hold a line break.
        self.drawn.text.extend(text.chars().map(|c| if c.is_ascii_control() { ' ' } else { c }));
        self.drawn.gutter.push(gutter);
        self.drawn.classes.push(class);
        self.rows.push(([start, start + text.encode_utf16().count() as u32], link));
    }

    pub fn heading(&mut self, text: &str, link: Link) {
        self.push("", text, "heading".into(), link);
    }

    pub fn link_at(&self, position: u32) -> Link {
        self.rows.get(self.rows.partition_point(|([_, end], _)| *end < position)).map(|row| row.1).unwrap_or_default()
    }
}
