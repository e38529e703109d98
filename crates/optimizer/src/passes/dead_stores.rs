//! Removing stores that are overwritten before anything can look.
//!
//! ```js
//! function Point(x, y) { this.x = x; this.y = y; }
//! ```
//!
//! Inlined, `new Point(1, 2)` gives the object three shapes in a row: `{}`, `{x}` and `{x, y}`. Only the last matters,
//! as long as no load, guard or collection comes between.

use super::Location;
use crate::ir::{Graph, Op};

pub fn remove_dead_stores(graph: &mut Graph) {
    for block in graph.block_ids() {
        let mut overwritten: Vec<Location> = Vec::new();
        let mut nodes = std::mem::take(&mut graph[block].nodes);
        nodes.reverse();
        nodes.retain(|&id| {
            let (node, effects) = (&graph[id], graph[id].op.effects());
            if let Op::Store(field) = node.op {
                let location = Location::new(graph, field, &node.inputs[1..]);
                if overwritten.contains(&location) {
                    return false;
                }
                // The search stays short, however long the block.
                overwritten.truncate(15);
                overwritten.insert(0, location);
            } else if effects.exits || effects.safepoint || matches!(node.op, Op::Helper(_)) {
                overwritten.clear();
            } else {
                overwritten.retain(|location| !effects.reads.intersects(location.field.region.set()));
            }
            true
        });
        nodes.reverse();
        graph[block].nodes = nodes;
    }
}
