//! Removing stores that are overwritten before anything can look.
//!
//! ```js
//! function Point(x, y) { this.x = x; this.y = y; }
//! ```
//!
//! Inlined, `new Point(1, 2)` gives the object three shapes in a row: `{}`, `{x}` and `{x, y}`. Only the last matters,
//! as long as no load, guard or collection comes between.

use super::Location;
use crate::Why;
use crate::ir::{Graph, NodeId, Op};

/// A store further down the block, and the first node on the way there that may look at its location.
struct Later {
    location: Location,
    store: NodeId,
    observer: Option<NodeId>,
}

pub fn remove_dead_stores(graph: &mut Graph) {
    for block in graph.block_ids() {
        let mut later: Vec<Later> = Vec::new();
        let mut nodes = std::mem::take(&mut graph[block].nodes);
        nodes.reverse();
        nodes.retain(|&id| {
            let (node, effects) = (&graph[id], graph[id].op.effects());
            if let Op::Store(field) = node.op {
                let location = Location::new(graph, field, &node.inputs[1..]);
                match later.iter().find(|next| next.location == location) {
                    Some(&Later { store, observer: None, .. }) => {
                        graph.remark(Why::Overwritten, id, Some(store));
                        return false;
                    }
                    Some(next) => graph.remark(Why::SeenFirst, id, next.observer),
                    None => {}
                }
                // The search stays short, however long the block.
                later.truncate(15);
                later.insert(0, Later { location, store: id, observer: None });
            } else {
                let sees_all = effects.exits || effects.safepoint || matches!(node.op, Op::Helper(_));
                let is_seen =
                    |next: &&mut Later| sees_all || effects.reads.intersects(next.location.field.region.set());
                later.iter_mut().filter(is_seen).for_each(|next| next.observer = Some(id));
            }
            true
        });
        nodes.reverse();
        graph[block].nodes = nodes;
    }
}
