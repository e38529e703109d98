//! The transition trees, as they were after some of a run's events.

pub mod diff;
pub mod grid;

use events::{Event, Location, ShapeEvent, ShapeField, ShapeLayout, ShapeRef, ShapeRoot};
use std::collections::HashMap;
use std::sync::Arc;

/// A shape, or the place where objects left one for another path.
#[derive(Debug, PartialEq)]
pub struct Node {
    pub shape: ShapeRef,
    pub root: Arc<ShapeRoot>,
    pub origin: Origin,
    /// The line that made the transition. Nothing if the engine made it while it started.
    pub location: Option<Location>,
    pub parent: Option<usize>,
    pub children: Vec<usize>,
    /// Where its field became `Tagged`.
    pub widened_at: Option<Location>,
    /// Where its own field, or one above it, met a fraction.
    pub deprecated_at: Option<Location>,
    /// Whether it exists only for objects that moved to it, or to a shape below it. The move stands for it.
    is_destination: bool,
}

#[derive(Debug, PartialEq)]
pub enum Origin {
    Root,
    Field(ShapeField),
    /// It stands for the node with this index.
    Move(usize),
}

/// Parents come before their children, and a node keeps its index as later events are added.
#[derive(Debug, Default, PartialEq)]
pub struct Forest {
    pub nodes: Vec<Node>,
    by_id: HashMap<u32, usize>,
    last_move: Option<usize>,
    /// How many events it was made from.
    pub events: usize,
}

impl Node {
    pub fn representation(&self) -> Option<&str> {
        let Origin::Field(field) = &self.origin else { return None };
        Some(if self.widened_at.is_some() { "Tagged" } else { &field.representation })
    }
}

impl Forest {
    pub fn new(events: &[Event]) -> Self {
        let mut forest = Forest::default();
        for event in events {
            if let Event::Shape(event) = event {
                forest.events += 1;
                forest.add(event);
            }
        }
        forest
    }

    pub fn find(&self, id: u32) -> Option<usize> {
        self.by_id.get(&id).copied()
    }

    /// The nodes that own the shape's fields, in their order.
    pub fn owners(&self, node: usize) -> Vec<&Node> {
        let node = if let Origin::Move(target) = self.nodes[node].origin { target } else { node };
        let path = std::iter::successors(Some(&self.nodes[node]), |node| Some(&self.nodes[node.parent?]));
        let mut owners: Vec<_> = path.filter(|node| node.parent.is_some()).collect();
        owners.reverse();
        owners
    }

    /// Nothing if the event is about a shape that was left out of a flood.
    fn add(&mut self, event: &ShapeEvent) -> Option<()> {
        let location = event.location().cloned();
        let (shape, root, origin, parent) = match event {
            ShapeEvent::Root { shape, root } => (shape.clone(), Arc::new(root.clone()), Origin::Root, None),
            ShapeEvent::Added { shape, parent, field } => {
                let parent = self.find(*parent)?;
                (shape.clone(), self.nodes[parent].root.clone(), Origin::Field(field.clone()), Some(parent))
            }
            ShapeEvent::Moved { from, to, .. } => {
                let (from, to) = (self.find(*from)?, self.find(*to)?);
                let mut above = Some(to);
                while let Some(node) = above.map(|index| &mut self.nodes[index]) {
                    node.is_destination |= node.parent.is_none() || node.location == location;
                    above = node.parent;
                }
                let (shape, root) = (self.nodes[to].shape.clone(), self.nodes[to].root.clone());
                // Freezing takes the engine up to three moves, and is one to the reader.
                let last_move = self.last_move.map(|index| &mut self.nodes[index]);
                if let Some(last) =
                    last_move.filter(|last| last.origin == Origin::Move(from) && last.location == location)
                    && !root.is_extensible
                {
                    (last.shape, last.root, last.origin) = (shape, root, Origin::Move(to));
                    return Some(());
                }
                self.last_move = Some(self.nodes.len());
                (shape, root, Origin::Move(to), Some(from))
            }
            ShapeEvent::Widened { shape, .. } => {
                let node = self.find(*shape)?;
                self.nodes[node].widened_at = location;
                return Some(());
            }
            ShapeEvent::Deprecated { shape, .. } => {
                let mut pending = vec![self.find(*shape)?];
                while let Some(node) = pending.pop().map(|index| &mut self.nodes[index]) {
                    if node.deprecated_at.is_none() && !matches!(node.origin, Origin::Move(_)) {
                        node.deprecated_at = location.clone();
                        pending.extend(&node.children);
                    }
                }
                return Some(());
            }
        };
        let index = self.nodes.len();
        self.by_id.entry(shape.id).or_insert(index);
        parent.inspect(|&parent| self.nodes[parent].children.push(index));
        let (children, widened_at, deprecated_at, is_destination) = (Vec::new(), None, None, false);
        let node = Node { shape, root, origin, location, parent, children, widened_at, deprecated_at, is_destination };
        self.nodes.push(node);
        Some(())
    }
}

/// A deopt in which an object had another shape than those expected.
pub struct WrongMap<'a> {
    /// Never empty.
    pub expected: &'a [ShapeLayout],
    pub actual: &'a ShapeLayout,
    /// The statement that gave the object its shape.
    pub origin: Option<&'a Location>,
}

pub fn wrong_map(event: &Event) -> Option<WrongMap<'_>> {
    let Event::Deoptimized(deopt) = event else { return None };
    let guard = deopt.guard.as_ref().filter(|guard| !guard.shapes.is_empty())?;
    let origin = guard.arrived.origin.as_ref().map(|origin| &origin.location);
    Some(WrongMap { expected: &guard.shapes, actual: guard.arrived.shape.as_ref()?, origin })
}

#[cfg(test)]
mod tests;
