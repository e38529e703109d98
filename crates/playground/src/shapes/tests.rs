use super::diff::{closest, differences, table};
use super::grid::{Filter, Grid};
use super::*;
use crate::text::Locale;

fn shape(id: u32) -> ShapeRef {
    ShapeRef { id, description: String::new(), created_at: None }
}

fn plain() -> ShapeRoot {
    ShapeRoot {
        class: "Object".into(),
        prototype: 1,
        elements_kind: "HOLEY_ELEMENTS".into(),
        inline_capacity: 4,
        is_extensible: true,
        is_dictionary: false,
        is_incidental: false,
    }
}

fn field(name: &str) -> ShapeField {
    ShapeField { name: name.into(), representation: "Smi".into(), attributes: "WEC".into() }
}

fn root(id: u32, root: ShapeRoot) -> Event {
    Event::Shape(ShapeEvent::Root { shape: shape(id), root })
}

fn added(id: u32, parent: u32, name: &str) -> Event {
    Event::Shape(ShapeEvent::Added { shape: shape(id), parent, field: field(name) })
}

fn line(line: u32) -> Option<Location> {
    Some(Location { line, ..Location::default() })
}

/// The tree that the top of grid.rs draws.
fn forked() -> Vec<Event> {
    vec![root(1, plain()), added(2, 1, "x"), added(3, 2, "y"), added(4, 1, "y"), added(5, 4, "x"), added(6, 2, "z")]
}

/// The ids in each row.
fn rows(events: &[Event], filter: Filter) -> Vec<Vec<u32>> {
    let forest = Forest::new(events);
    let grid = Grid::new(&forest, &filter);
    (0..grid.rows()).map(|row| grid.row(row).iter().map(|cell| forest.nodes[cell.node].shape.id).collect()).collect()
}

#[test]
fn a_fork_starts_a_row_and_lines_join_it_to_its_parent() {
    assert_eq!(rows(&forked(), Filter::default()), [vec![1, 2, 3], vec![6], vec![4, 5]]);
    let grid = Grid::new(&Forest::new(&forked()), &Filter::default());
    assert_eq!(grid.trunks(0), [(1, false, true), (2, false, true)]);
    assert_eq!(grid.trunks(1), [(1, true, true), (2, true, false)]);
    assert_eq!(grid.trunks(2), [(1, true, false)]);
    let moves = [(-1, 0), (1, 0), (0, -1), (0, 1)].map(|(right, down)| grid.neighbour(Some(5), right, down));
    assert_eq!(moves, [Some(1), Some(5), Some(2), Some(4)]);
}

#[test]
fn a_filter_keeps_the_paths_through_its_matches() {
    assert_eq!(rows(&forked(), Filter { text: " Z", ..Filter::default() }), [[1, 2, 6]]);
    assert_eq!(rows(&forked(), Filter { text: "z", pinned: &[4], ..Filter::default() }), [vec![1, 2, 6], vec![4]]);
    let functions = [root(1, ShapeRoot { is_incidental: true, ..plain() }), added(2, 1, "cache")];
    assert!(rows(&functions, Filter::default()).is_empty());
    assert_eq!(rows(&functions, Filter { has_incidental: true, ..Filter::default() }), [[1, 2]]);
}

#[test]
fn a_move_is_drawn_where_objects_left() {
    let moved = Event::Shape(ShapeEvent::Moved { from: 2, to: 9, location: line(3) });
    let events = [root(1, plain()), added(2, 1, "x"), root(9, ShapeRoot { is_dictionary: true, ..plain() }), moved];
    assert_eq!(rows(&events, Filter { pinned: &[9], ..Filter::default() }), [[1, 2, 9]]);
}

#[test]
fn a_freeze_is_one_move_and_its_copies_of_the_fields_stay_hidden() {
    let moved = |from, to| Event::Shape(ShapeEvent::Moved { from, to, location: line(3) });
    let copy = |id, parent| {
        let shape = ShapeRef { created_at: line(3), ..shape(id) };
        Event::Shape(ShapeEvent::Added { shape, parent, field: field("x") })
    };
    let mut events = vec![root(1, plain()), added(2, 1, "x"), root(3, plain()), copy(4, 3), moved(2, 4)];
    events.extend([root(5, ShapeRoot { is_extensible: false, ..plain() }), copy(6, 5), moved(4, 6)]);
    assert_eq!(rows(&events, Filter::default()), [[1, 2, 6]]);
    events.push(added(7, 4, "y"));
    assert_eq!(rows(&events, Filter::default()), [[1, 2, 6], [3, 4, 7]]);
}

#[test]
fn a_deprecation_takes_the_subtree_and_a_widening_one_field() {
    let mut events = forked();
    events.push(Event::Shape(ShapeEvent::Deprecated { shape: 2, location: line(7) }));
    events.push(Event::Shape(ShapeEvent::Widened { shape: 4, location: line(8) }));
    events.extend([added(7, 1, "x"), added(8, 99, "of an unknown parent")]);
    let forest = Forest::new(&events);
    let deprecated = forest.nodes.iter().filter(|node| node.deprecated_at == line(7)).map(|node| node.shape.id);
    assert_eq!((deprecated.collect::<Vec<_>>(), forest.nodes.len()), (vec![2, 3, 6], 7));
    let owners = forest.owners(forest.find(5).unwrap());
    assert_eq!(owners.iter().filter_map(|node| node.representation()).collect::<Vec<_>>(), ["Tagged", "Smi"]);
}

fn layout(names: &str, root: ShapeRoot) -> ShapeLayout {
    ShapeLayout { shape: shape(0), root, fields: names.split_whitespace().map(field).collect(), is_deprecated: false }
}

#[test]
fn each_kind_of_difference_is_named_and_no_other() {
    let changed = |change: fn(&mut ShapeLayout)| {
        let mut layout = layout("x y", plain());
        change(&mut layout);
        layout
    };
    let cases = [
        (layout("x z y", plain()), "also has z."),
        (layout("y", plain()), "lacks x."),
        (layout("y x", plain()), "another order: y, x."),
        (layout("", ShapeRoot { is_dictionary: true, ..plain() }), "in dictionary mode"),
        (changed(|it| it.root.class = "Point".into()), "another class: Point."),
        (changed(|it| it.root.prototype = 2), "prototype is another object"),
        (changed(|it| it.root.elements_kind = "DICTIONARY_ELEMENTS".into()), "kind: DICTIONARY_ELEMENTS."),
        (changed(|it| it.root.inline_capacity = 2), "different room"),
        (changed(|it| (it.root.is_extensible, it.fields[0].attributes) = (false, "_E_".into())), "frozen"),
        (changed(|it| it.fields[1].attributes = "_EC".into()), "accessor) for y."),
        (changed(|it| it.fields[1].representation = "Double".into()), "stores y in another"),
        (changed(|it| it.is_deprecated = true), "deprecated"),
        (changed(|_| {}), "different trees"),
    ];
    for (actual, words) in cases {
        let found: Vec<_> =
            differences(&layout("x y", plain()), &actual).iter().map(|it| it.words(Locale::English)).collect();
        assert!(found.len() == 1 && found[0].contains(words), "{words}: {found:?}");
    }
}

#[test]
fn the_table_marks_the_places_that_differ_in_the_closest_shape() {
    let (expected, actual) = ([layout("a b c", plain()), layout("x y", plain())], layout("x y z", plain()));
    assert_eq!(closest(&expected, &actual), 1);
    let rows = table(&expected[1], &actual, Locale::English);
    assert_eq!(rows.iter().map(|row| row.differs).collect::<Vec<_>>(), [false, false, true]);
    assert_eq!(rows[2].sides, ["—", "z: Smi"]);
}
