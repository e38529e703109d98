//! Why two shapes are not the same.

use crate::text::{Locale, Text, shapes as words};
use events::{ShapeField, ShapeLayout, ShapeRoot};

/// A sentence lists no more names than this.
const MOST_NAMES: usize = 6;

/// A sentence about the shape that arrived, and what goes in its gap.
#[derive(Debug, PartialEq)]
pub struct Difference(pub Text, pub String);

impl Difference {
    pub fn words(&self, locale: Locale) -> String {
        self.0.fill(locale, &self.1)
    }
}

/// Never empty: shapes that look alike still differ in where their trees began.
pub fn differences(expected: &ShapeLayout, actual: &ShapeLayout) -> Vec<Difference> {
    let (wanted, got, mut found) = (&expected.root, &actual.root, Vec::new());
    let mut note = |applies: bool, text: Text, detail: &str| {
        if applies {
            found.push(Difference(text, detail.into()));
        }
    };
    let is_same_class = wanted.class == got.class;
    note(!is_same_class, words::OTHER_CLASS, &got.class);
    note(is_same_class && wanted.prototype != got.prototype, words::OTHER_PROTOTYPE, &got.class);
    note(got.is_dictionary && !wanted.is_dictionary, words::BECAME_DICTIONARY, "");
    note(wanted.is_dictionary && !got.is_dictionary, words::NO_DICTIONARY, "");
    note(wanted.is_extensible && !got.is_extensible, words::BECAME_LOCKED, "");
    note(got.is_extensible && !wanted.is_extensible, words::NOT_LOCKED, "");
    let is_comparable = is_same_class && wanted.is_extensible == got.is_extensible;
    note(is_comparable && wanted.elements_kind != got.elements_kind, words::OTHER_ELEMENTS, &got.elements_kind);
    if !wanted.is_dictionary && !got.is_dictionary {
        let mut note_names = |text, fields: &[ShapeField], test: &dyn Fn(&ShapeField) -> bool| {
            let mut names: Vec<_> = fields.iter().filter(|field| test(field)).map(|field| &*field.name).collect();
            if names.len() > MOST_NAMES {
                names.truncate(MOST_NAMES);
                names.push("…");
            }
            note(!names.is_empty(), text, &names.join(", "));
        };
        note_names(words::EXTRA, &actual.fields, &|field| twin(expected, field).is_none());
        note_names(words::MISSING, &expected.fields, &|field| twin(actual, field).is_none());
        let is_reordered = shared_names(expected, actual) != shared_names(actual, expected);
        note_names(words::OTHER_ORDER, &actual.fields, &|field| is_reordered && twin(expected, field).is_some());
        note_names(words::OTHER_REPRESENTATION, &actual.fields, &|field| {
            twin(expected, field).is_some_and(|twin| twin.representation != field.representation)
        });
        note_names(words::OTHER_ATTRIBUTES, &actual.fields, &|field| {
            is_comparable && twin(expected, field).is_some_and(|twin| twin.attributes != field.attributes)
        });
    }
    note(actual.is_deprecated, words::IS_DEPRECATED, "");
    if found.is_empty() {
        let text = if wanted.inline_capacity == got.inline_capacity { words::OTHER_TREE } else { words::OTHER_ROOM };
        found.push(Difference(text, String::new()));
    }
    found
}

fn twin<'a>(layout: &'a ShapeLayout, field: &ShapeField) -> Option<&'a ShapeField> {
    layout.fields.iter().find(|other| other.name == field.name)
}

fn shared_names<'a>(layout: &'a ShapeLayout, other: &ShapeLayout) -> Vec<&'a str> {
    layout.fields.iter().filter(|field| twin(other, field).is_some()).map(|field| &*field.name).collect()
}

/// What a tree's root fixes, each under its label.
pub fn root_facts(root: &ShapeRoot, slots: Text, locale: Locale) -> [(Text, String); 4] {
    let storage = if root.is_dictionary { words::DICTIONARY_MODE } else { slots };
    let prototype = if root.prototype == 0 { "null".into() } else { format!("{}.prototype", root.class) };
    [
        (words::PROTOTYPE, prototype),
        (words::ELEMENTS, root.elements_kind.clone()),
        (words::STORAGE, storage.fill(locale, root.inline_capacity)),
        (words::EXTENSIBLE, if root.is_extensible { words::YES } else { words::NO }.get(locale).into()),
    ]
}

/// For instance `x: Smi`, with the attributes unless they are those of an assignment.
pub fn field_in_words(name: &str, representation: &str, attributes: &str) -> String {
    match attributes {
        "WEC" => format!("{name}: {representation}"),
        _ => format!("{name}: {representation} [{attributes}]"),
    }
}

#[derive(Debug, PartialEq)]
pub struct Row {
    pub label: String,
    /// What was expected, and what arrived.
    pub sides: [String; 2],
    pub differs: bool,
}

/// The two shapes side by side: the fields place by place, then what else differs.
pub fn table(expected: &ShapeLayout, actual: &ShapeLayout, locale: Locale) -> Vec<Row> {
    let row = |label, sides: [String; 2]| Row { label, differs: sides[0] != sides[1], sides };
    let field = |layout: &ShapeLayout, index: usize| {
        let field = layout.fields.get(index);
        field.map_or("—".into(), |field| field_in_words(&field.name, &field.representation, &field.attributes))
    };
    let places = 0..expected.fields.len().max(actual.fields.len());
    let mut rows: Vec<_> = places
        .map(|index| row(words::FIELD.fill(locale, index + 1), [field(expected, index), field(actual, index)]))
        .collect();
    let facts = root_facts(&expected.root, words::SLOTS, locale).into_iter().zip(root_facts(
        &actual.root,
        words::SLOTS,
        locale,
    ));
    for ((label, mut wanted), (_, mut got)) in facts {
        if label == words::PROTOTYPE && wanted == got && expected.root.prototype != actual.root.prototype {
            wanted += &format!(" {:#x}", expected.root.prototype);
            got += &format!(" {:#x}", actual.root.prototype);
        }
        if wanted != got {
            rows.push(row(label.get(locale).into(), [wanted, got]));
        }
    }
    rows
}

/// The index of the expected shape that is most like the one that arrived.
pub fn closest(expected: &[ShapeLayout], actual: &ShapeLayout) -> usize {
    let distance =
        |index: &usize| table(&expected[*index], actual, Locale::English).iter().filter(|it| it.differs).count();
    (0..expected.len()).min_by_key(distance).unwrap_or_default()
}
