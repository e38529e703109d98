//! A stage as text.

use super::{Node, Stage};
use contract::Place;
use std::fmt::{self, Write};

/// The blocks if they have changed, and then the remarks, each after a `;`. `locate` words a place.
pub fn print(stage: &Stage, locate: &dyn Fn(Place) -> String) -> String {
    let mut text = String::new();
    for block in stage.blocks.iter().filter(|_| stage.changed) {
        _ = writeln!(text, "b{}:{}", block.id, if block.is_loop { " loop" } else { "" });
        block.nodes.iter().for_each(|node| _ = writeln!(text, "  {node}"));
        _ = writeln!(text, "  {}", block.terminator);
    }
    for remark in &stage.remarks {
        let (why, subject) = (remark.why, &remark.subject);
        let verdict = if why.acted() { "acted" } else { "declined" };
        _ = write!(text, "; {} {verdict} on {subject} at {}: {}", why.pass().name(), locate(remark.place), why.text());
        remark.cause.iter().for_each(|(_, cause)| _ = write!(text, " [{cause}]"));
        text.push('\n');
    }
    text.pop();
    text
}

impl fmt::Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.name.iter().try_for_each(|name| write!(f, "{name} = "))?;
        f.write_str(&self.text)?;
        self.ty.iter().try_for_each(|ty| write!(f, " : {ty}"))?;
        self.guard.iter().try_for_each(|guard| write!(f, "  (exits to @{})", guard.resumes_at.offset.0))
    }
}
