//! Lays the trees out from left to right. A node's first child continues its row, and each other one starts a row.
//!
//! ```text
//! {} ─┬─ x ─┬─ y
//!     │     └─ z
//!     └─ y ─── x
//! ```

use super::{Forest, Origin};

/// Which nodes are shown.
#[derive(Default)]
pub struct Filter<'a> {
    /// Part of a property's or a class's name. What leads to a match, and what follows from it, is shown too.
    pub text: &'a str,
    pub has_incidental: bool,
    /// The ids of shapes that are shown regardless.
    pub pinned: &'a [u32],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cell {
    pub node: usize,
    pub row: usize,
    pub column: usize,
    /// Indices into the grid's cells.
    pub parent: Option<usize>,
    has_next_sibling: bool,
}

#[derive(Debug, Default, PartialEq)]
pub struct Grid {
    /// Row by row, from left to right.
    pub cells: Vec<Cell>,
    /// The index of each row's first cell.
    starts: Vec<usize>,
    pub columns: usize,
}

impl Grid {
    pub fn new(forest: &Forest, filter: &Filter) -> Grid {
        let (is_shown, mut grid) = (shown(forest, filter), Grid::default());
        let roots = (0..forest.nodes.len()).rev().filter(|&node| is_shown[node] && forest.nodes[node].parent.is_none());
        let mut pending: Vec<_> = roots.map(|node| (node, None::<usize>, false)).collect();
        while let Some((node, parent, has_next_sibling)) = pending.pop() {
            let index = grid.cells.len();
            if parent.is_none_or(|parent| parent + 1 != index) {
                grid.starts.push(index);
            }
            let column = parent.map_or(0, |parent| grid.cells[parent].column + 1);
            grid.cells.push(Cell { node, row: grid.starts.len() - 1, column, parent, has_next_sibling });
            grid.columns = grid.columns.max(column + 1);
            let children = forest.nodes[node].children.iter().rev().filter(|&&child| is_shown[child]);
            pending.extend(children.enumerate().map(|(later, &child)| (child, Some(index), later > 0)));
        }
        grid
    }

    pub fn rows(&self) -> usize {
        self.starts.len()
    }

    pub fn row(&self, row: usize) -> &[Cell] {
        &self.cells[self.starts[row]..self.starts.get(row + 1).copied().unwrap_or(self.cells.len())]
    }

    pub fn cell_of(&self, node: usize) -> Option<Cell> {
        self.cells.iter().copied().find(|cell| cell.node == node)
    }

    /// The vertical lines of a row: the column that each stands before, and whether it comes from the row above and
    /// goes on to the one below.
    pub fn trunks(&self, row: usize) -> Vec<(usize, bool, bool)> {
        let cells = self.row(row);
        let ancestors = std::iter::successors(cells[0].parent, |&cell| self.cells[cell].parent);
        let passing = ancestors.map(|cell| self.cells[cell]).filter(|cell| cell.has_next_sibling);
        let own = cells.iter().enumerate().filter(|(_, cell)| cell.parent.is_some());
        let own = own.map(|(index, cell)| (cell.column, index == 0, cell.has_next_sibling));
        passing.map(|cell| (cell.column, true, true)).chain(own).filter(|&(_, up, down)| up || down).collect()
    }

    /// The node that an arrow key leads to. Left is the parent.
    pub fn neighbour(&self, node: Option<usize>, right: isize, down: isize) -> Option<usize> {
        let Some(cell) = node.and_then(|node| self.cell_of(node)) else { return Some(self.cells.first()?.node) };
        if right < 0 {
            return Some(self.cells[cell.parent?].node);
        }
        let row = self.row(cell.row.checked_add_signed(down).filter(|&row| row < self.rows())?);
        let column = (cell.column + right as usize).saturating_sub(row[0].column);
        Some(row[column.min(row.len() - 1)].node)
    }
}

fn shown(forest: &Forest, filter: &Filter) -> Vec<bool> {
    let text = filter.text.trim().to_ascii_lowercase();
    let has_text = |name: &str| text.is_empty() || name.to_ascii_lowercase().contains(&text);
    let mut is_shown = Vec::with_capacity(forest.nodes.len());
    for node in &forest.nodes {
        let matches = match &node.origin {
            Origin::Root => has_text(&node.root.class),
            Origin::Field(field) => has_text(&field.name),
            Origin::Move(_) => text.is_empty(),
        };
        let follows = node.parent.is_some_and(|parent| is_shown[parent]);
        is_shown.push(follows || (matches && (filter.has_incidental || !node.root.is_incidental)));
    }
    for (index, node) in forest.nodes.iter().enumerate().rev() {
        let leads_on = node.children.iter().any(|&child| is_shown[child]);
        let is_wanted = is_shown[index] || filter.pinned.contains(&node.shape.id);
        is_shown[index] = leads_on || (is_wanted && !node.is_destination);
    }
    is_shown
}
