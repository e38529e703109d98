//! The optimizer's graph after one pass, with what that pass added, changed, moved and removed.

use super::Scene;
use crate::listing::{Block, Link, Listing};
use crate::words::{Locale, passes};
use optimizer::Pass;
use optimizer::view::{Node, Stage};
use rustc_hash::FxHashMap;

/// The page lists no more of one pass's remarks.
const MOST_REMARKS: usize = 300;
/// A larger graph takes seconds to lay out, and is no easier to read than its listing.
const MOST_DRAWN_BLOCKS: usize = 150;
const MOST_DRAWN_NODES: usize = 2000;

#[derive(Clone, Copy, PartialEq)]
enum Change {
    None,
    Added,
    Changed,
    Moved,
    Removed,
}

/// The nodes of each block, and after those blocks the nodes of any that were removed.
fn compare<'a>(before: Option<&'a Stage>, after: &'a Stage) -> Vec<Vec<(&'a Node, Change)>> {
    let index = |stage: &'a Stage| -> FxHashMap<u32, (&'a Node, usize)> {
        let blocks = stage.blocks.iter().enumerate();
        blocks.flat_map(|(index, block)| block.nodes.iter().map(move |node| (node.id, (node, index)))).collect()
    };
    let (old, new) = (before.map(index).unwrap_or_default(), index(after));
    // Blocks have no lasting names. A pass that moves nodes leaves their number as it is.
    let has_same_blocks = before.is_some_and(|before| before.blocks.len() == after.blocks.len());
    let change = |node: &Node, block| match old.get(&node.id) {
        None if before.is_some() => Change::Added,
        Some(&(_, was_in)) if has_same_blocks && was_in != block => Change::Moved,
        Some((was, _)) if was.text != node.text || was.ty != node.ty => Change::Changed,
        _ => Change::None,
    };

    // A removed node is shown before the next one that stayed, or else at the end of its block.
    let mut ghosts = FxHashMap::<u32, Vec<&Node>>::default();
    let mut ends = vec![Vec::new(); after.blocks.len() + 1];
    for (number, block) in before.iter().flat_map(|before| before.blocks.iter().enumerate()) {
        let (mut waiting, mut home) = (Vec::new(), if has_same_blocks { number } else { after.blocks.len() });
        for node in &block.nodes {
            match new.get(&node.id) {
                None => waiting.push(node),
                Some(&(_, now)) if !has_same_blocks || now == number => {
                    ghosts.insert(node.id, std::mem::take(&mut waiting));
                    home = now;
                }
                Some(_) => {}
            }
        }
        ends[home].append(&mut waiting);
    }
    let removed = |nodes: Vec<&'a Node>| nodes.into_iter().map(|node| (node, Change::Removed));
    let merge = |(number, end): (usize, Vec<&'a Node>)| {
        let mut rows = Vec::new();
        for node in after.blocks.get(number).iter().flat_map(|block| &block.nodes) {
            rows.extend(removed(ghosts.remove(&node.id).unwrap_or_default()));
            rows.push((node, change(node, number)));
        }
        rows.extend(removed(end));
        rows
    };
    ends.into_iter().enumerate().map(merge).collect()
}

fn can_be_drawn(blocks: &[Vec<(&Node, Change)>]) -> bool {
    blocks.len() <= MOST_DRAWN_BLOCKS && blocks.iter().map(Vec::len).sum::<usize>() <= MOST_DRAWN_NODES
}

/// Where a guard exits to is in the details, which leaves the boxes narrow.
pub fn node_text(node: &Node) -> String {
    let name = node.name.as_ref().map(|name| format!("{name} = ")).unwrap_or_default();
    name + &node.text + &node.ty.as_ref().map(|ty| format!(" : {ty}")).unwrap_or_default()
}

impl Scene<'_> {
    fn compared(&self) -> Vec<Vec<(&Node, Change)>> {
        let (stages, stage) = (&self.compilation.stages, &self.compilation.stages[self.stage]);
        let before = self.stage.checked_sub(1).filter(|_| stage.pass != Pass::Lowering);
        compare(before.map(|index| &stages[index]), stage)
    }

    pub(super) fn graph(&self) -> Listing {
        let (mut listing, locale, stage) = (Listing::default(), self.locale, &self.compilation.stages[self.stage]);
        let compared = self.compared();
        for (number, rows) in compared.iter().enumerate() {
            let (first, block) = (listing.rows.len(), stage.blocks.get(number));
            let title = match block {
                Some(block) if block.is_loop => format!("b{}: {}", block.id, locale.pick("loop", "循环")),
                Some(block) => format!("b{}:", block.id),
                None if rows.is_empty() => break,
                None => say!(locale, "in blocks that were removed:", "位于被删除的块中："),
            };
            listing.heading(&title, Link::default());
            for &(node, change) in rows {
                let (sign, class) = match change {
                    Change::None => ("", ""),
                    Change::Added => ("+", " added"),
                    Change::Changed => ("~", " changed"),
                    Change::Moved => ("↑", " changed"),
                    Change::Removed => ("−", " removed"),
                };
                let link = Link::node(node.place, node.origin);
                let guard = if node.guard.is_some() { " guard" } else { "" };
                listing.push(sign, &node_text(node), self.class(link) + class + guard, link);
            }
            block.inspect(|block| listing.push("", &block.terminator, "terminator".into(), Link::default()));
            let successors = block.map(|block| block.successors.clone()).unwrap_or_default();
            listing.drawn.blocks.push(Block { first, end: listing.rows.len(), successors });
        }
        if !can_be_drawn(&compared) {
            listing.drawn.blocks.clear();
        }
        listing
    }

    pub fn stage_summary(&self) -> Option<inspection::Stage> {
        let (locale, stage) = (self.locale, self.compilation.stages.get(self.stage)?);
        let remark = |remark: &optimizer::view::Remark| {
            let cause = remark.cause.as_ref().map(|(_, cause)| format!(" ({cause})")).unwrap_or_default();
            let (pass, why) = (passes::name(locale, remark.why.pass()), passes::reason(locale, remark.why));
            let is_own = remark.why.pass() == stage.pass;
            let reason = if is_own {
                format!("{why}{cause}")
            } else {
                say!(locale, "{pass}: {why}{cause}", "{pass}：{why}{cause}")
            };
            inspection::Remark { acted: remark.why.acted(), subject: remark.subject.clone(), reason }
        };
        let compared = self.compared();
        Some(inspection::Stage {
            index: self.stage as u32,
            count: self.compilation.stages.len() as u32,
            name: passes::name(locale, stage.pass).into(),
            changes: changes(locale, &compared.concat(), stage.changed),
            can_be_drawn: can_be_drawn(&compared),
            remarks: stage.remarks.iter().take(MOST_REMARKS).map(remark).collect(),
        })
    }
}

fn changes(locale: Locale, rows: &[(&Node, Change)], has_changed: bool) -> String {
    let count = |change| rows.iter().filter(|row| row.1 == change).count();
    let [added, removed, changed, moved] = [Change::Added, Change::Removed, Change::Changed, Change::Moved].map(count);
    let parts = [
        (added, say!(locale, "{added} added", "新增 {added}")),
        (removed, say!(locale, "{removed} removed", "删除 {removed}")),
        (changed, say!(locale, "{changed} changed", "改动 {changed}")),
        (moved, say!(locale, "{moved} moved", "移动 {moved}")),
    ];
    match locale.list(parts.into_iter().filter(|part| part.0 > 0).map(|part| part.1)) {
        text if !text.is_empty() => text,
        _ if has_changed => say!(locale, "nodes: {}", "节点数：{}", rows.len()),
        _ => say!(locale, "no change", "没有变化"),
    }
}
