//! `console.table`.

use crate::platform::inspect::{Options, inspect_with, width};
use crate::platform::kind::{Kind, Preview, preview};
use runtime::{Key, Object, Result, Value, ValueExt, Vm};
use rustc_hash::FxHashMap;
use sorting::SortCompactly;

/// Its first cell is its heading. It may end early, if the rest is blank.
type Column = Vec<String>;

pub fn table(vm: &Vm, data: Object, chosen: Option<Vec<Key>>) -> Result<String> {
    Ok(draw(&match Kind::of(vm, data) {
        Kind::Map | Kind::Set | Kind::MapIterator | Kind::SetIterator => collection_columns(vm, data)?,
        _ => property_columns(vm, data, chosen)?,
    }))
}

fn cell(vm: &Vm, value: Value) -> Result<String> {
    let record = value.as_object().filter(|object| !object.is_array() && !object.is_typed_array());
    let is_large = record.map(|record| vm.enumerable_own_keys(record)).transpose()?.is_some_and(|keys| keys.len() > 2);
    let depth = if is_large { -1.0 } else { 0.0 };
    inspect_with(vm, value, Options { depth, max_array_length: 3, break_length: usize::MAX, ..Options::default() })
}

fn collection_columns(vm: &Vm, collection: Object) -> Result<Vec<Column>> {
    let Preview { members, has_pairs, .. } = preview(vm, collection, usize::MAX);
    let column = |heading: &str, side: usize| {
        std::iter::once(Ok(heading.into())).chain(members.iter().map(|member| cell(vm, member[side]))).collect()
    };
    let indices = std::iter::once("(iteration index)".into()).chain((0..members.len()).map(|row| row.to_string()));
    [Some(Ok(indices.collect())), has_pairs.then(|| column("Key", 0)), Some(column("Values", 1))]
        .into_iter()
        .flatten()
        .collect()
}

/// A row for each of the data's properties, and a column for each property that any of those has.
fn property_columns(vm: &Vm, data: Object, chosen: Option<Vec<Key>>) -> Result<Vec<Column>> {
    let (mut indices, mut primitives) = (vec!["(index)".into()], vec!["Values".into()]);
    let (mut columns, mut places) = (Vec::<(Key, Column)>::new(), FxHashMap::default());
    for (row, key) in (1..).zip(vm.enumerable_own_keys(data)?) {
        indices.push(key.to_string());
        let item = vm.get(data, key)?;
        let keys = match (&chosen, item.as_object()) {
            (Some(chosen), _) => chosen.clone(),
            (None, Some(record)) => vm.enumerable_own_keys(record)?,
            (None, None) => {
                put(&mut primitives, row, cell(vm, item)?);
                continue;
            }
        };
        for key in keys {
            let place = *places.entry(key).or_insert_with(|| {
                columns.push((key, vec![key.to_string()]));
                columns.len() - 1
            });
            if item.as_object().map(|record| vm.get_own_property(record, key)).transpose()?.flatten().is_some() {
                put(&mut columns[place].1, row, cell(vm, vm.get(item, key)?)?);
            }
        }
    }
    columns.sort_compactly_by_key(|(key, _)| if let Key::Index(index) = key { *index } else { u32::MAX });
    let primitives = Some(primitives).filter(|column| column.len() > 1);
    Ok(std::iter::once(indices).chain(columns.into_iter().map(|entry| entry.1)).chain(primitives).collect())
}

fn put(column: &mut Column, row: usize, cell: String) {
    column.resize(row, String::new());
    column.push(cell);
}

fn draw(columns: &[Column]) -> String {
    let widths: Vec<usize> =
        columns.iter().map(|column| column.iter().fold(0, |most, cell| width(cell).max(most))).collect();
    let rule = |[left, middle, right]: [&str; 3]| {
        [left, &widths.iter().map(|width| "─".repeat(width + 2)).collect::<Vec<_>>().join(middle), right].concat()
    };
    let row = |row: usize| {
        let cells = columns.iter().map(|column| column.get(row).map_or("", String::as_str));
        cells
            .zip(&widths)
            .fold("│".into(), |line: String, (cell, room)| line + " " + cell + &" ".repeat(room - width(cell)) + " │")
    };
    let mut lines = vec![rule(["┌", "┬", "┐"]), row(0), rule(["├", "┼", "┤"])];
    lines.extend((1..columns[0].len()).map(row));
    lines.push(rule(["└", "┴", "┘"]));
    lines.join("\n")
}
