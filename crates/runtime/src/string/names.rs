//! The names that the engine uses often enough to intern once. [`Vm::name`](crate::Vm::name) gives any other.

use super::{Atoms, Chars, Name, Symbol};
use heap::Heap;

macro_rules! names {
    ($(#[$doc:meta])* $table:ident { $($field:ident $(= $text:literal)?),* $(,)? }) => {
        $(#[$doc])*
        pub struct $table {
            $(pub $field: Name,)*
        }

        impl $table {
            fn build(make: impl Fn(&str) -> Name) -> $table {
                $table { $($field: make([$($text,)? stringify!($field)][0]),)* }
            }

            /// Each entry with its text.
            pub fn all(&self) -> Vec<(&'static str, Name)> {
                vec![$(([$($text,)? stringify!($field)][0], self.$field)),*]
            }
        }

        crate::impl_trace!($table { $($field),* });
    };
}

names!(Names {
    add, apply, arguments, bigint, boolean, callee, cause, configurable, constructor, default, done, empty = "",
    enumerable, errors, exec, false_ = "false", flags, function, get, groups, has, index, indices, input, join, keys,
    last_index = "lastIndex", length, message, name, next, null, number, object, proto = "__proto__", prototype, raw,
    resolve, return_ = "return", set, size, source, stack, stack_trace_limit = "stackTraceLimit", string, symbol, then,
    throw, to_json = "toJSON", to_string = "toString", true_ = "true", undefined, value, value_of = "valueOf", writable,
});

names!(
    /// The well-known symbols.
    Symbols {
        async_dispose = "asyncDispose", async_iterator = "asyncIterator", dispose, has_instance = "hasInstance",
        is_concat_spreadable = "isConcatSpreadable", iterator, match_ = "match", match_all = "matchAll", replace,
        search, species, split, to_primitive = "toPrimitive", to_string_tag = "toStringTag", unscopables,
    }
);

impl Names {
    pub(crate) fn new(heap: &Heap, atoms: &Atoms) -> Names {
        Names::build(|text| atoms.intern(heap, Chars::Latin1(text.as_bytes())))
    }
}

impl Symbols {
    pub(crate) fn new(heap: &Heap, atoms: &Atoms) -> Symbols {
        Symbols::build(|text| {
            let description = atoms.intern(heap, Chars::Latin1(format!("Symbol.{text}").as_bytes()));
            Symbol::new(heap, description.as_string()).name()
        })
    }

    /// The symbol that is this property of `Symbol`.
    pub fn find(&self, text: &str) -> Option<Name> {
        self.all().into_iter().find(|entry| entry.0 == text).map(|entry| entry.1)
    }
}
