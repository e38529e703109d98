//! What a compiler knows about a value, and how it therefore holds it.

use bitflags::bitflags;
use layout::{Tag, Value};
use std::fmt;

bitflags! {
    /// The tags that a value may have, in the order of their high words. The fewer bits, the more is known.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct Type: u16 {
        /// A number that is boxed as a double, even if it is whole.
        const DOUBLE = 1;
        const INT32 = 1 << 1;
        const UNDEFINED = 1 << 2;
        const NULL = 1 << 3;
        const BOOLEAN = 1 << 4;
        const HOLE = 1 << 5;
        const INTERNAL = 1 << 6;
        const BIGINT = 1 << 7;
        const SYMBOL = 1 << 8;
        const STRING = 1 << 9;
        const OBJECT = 1 << 10;
        /// No JavaScript value: an address that the collector must not see, such as that of an object's elements.
        const RAW = 1 << 11;

        const NUMBER = Self::DOUBLE.bits() | Self::INT32.bits();
        const NULLISH = Self::UNDEFINED.bits() | Self::NULL.bits();
        const ODDBALL = Self::NULLISH.bits() | Self::BOOLEAN.bits();
        const CELL = 0b11111 << 6;
        /// Whatever a register can hold.
        const ANY = (1 << 11) - 1;
        /// Whatever a property can hold.
        const PRESENT = Self::ANY.bits() & !Self::HOLE.bits();
        const NON_NUMBER = Self::PRESENT.bits() & !Self::NUMBER.bits();
    }
}

impl Type {
    pub fn of(value: Value) -> Type {
        value.tag().map_or(Type::DOUBLE, |tag| Type::from_bits_retain(2 << (tag as i32 - Tag::Smi as i32)))
    }

    /// Whether every value of this type has the other type too.
    pub fn is(self, other: Type) -> bool {
        other.contains(self)
    }

    pub fn may_be(self, other: Type) -> bool {
        self.intersects(other)
    }

    /// The cheapest way to hold any value of this type.
    pub fn format(self) -> Format {
        match self {
            Type::INT32 => Format::Word(Tag::Smi),
            Type::BOOLEAN => Format::Word(Tag::Boolean),
            Type::INTERNAL => Format::Word(Tag::Internal),
            Type::STRING => Format::Word(Tag::String),
            Type::OBJECT => Format::Word(Tag::Object),
            Type::RAW => Format::RAW,
            Type::DOUBLE | Type::NUMBER => Format::Float,
            _ => Format::Boxed,
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let groups =
            [("any", Type::ANY), ("any", Type::PRESENT), ("non-number", Type::NON_NUMBER), ("number", Type::NUMBER)];
        let (mut rest, mut names) = (*self, Vec::new());
        for (name, group) in groups.into_iter().chain(Type::all().iter_names()) {
            if rest.contains(group) {
                rest -= group;
                names.push(name.to_lowercase());
            }
        }
        f.write_str(&names.join("|"))
    }
}

/// How a value sits in a wasm local.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Format {
    /// An `i32` with the payload alone, since the tag is known.
    Word(Tag),
    /// An `f64`.
    Float,
    /// An `i64` with the whole [`Value`].
    Boxed,
}

impl Format {
    pub const INT32: Format = Format::Word(Tag::Smi);
    /// A raw address boxes as a Smi, which keeps it from the collector.
    pub const RAW: Format = Format::INT32;

    /// The value that these bits stand for. Of a word, only the low half counts.
    pub fn decode(self, bits: u64) -> Value {
        match self {
            Format::Word(tag) => Value::tagged(tag, bits as u32),
            Format::Float => Value::number(f64::from_bits(bits)),
            Format::Boxed => Value::from_bits(bits),
        }
    }
}

/// How a value sits in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Encoding {
    Value,
    /// A number, boxed as a double even if it is whole.
    Double,
    /// Four bytes: an integer or an address.
    Word,
    Byte,
}

#[cfg(test)]
mod tests {
    use super::*;
    use layout::Address;

    #[test]
    fn each_tag_has_its_bit() {
        let values = [Value::NAN, Value::smi(1), Value::NULL, Value::HOLE, Value::internal(Address(64))];
        assert_eq!(values.map(Type::of), [Type::DOUBLE, Type::INT32, Type::NULL, Type::HOLE, Type::INTERNAL]);
        assert_eq!(Type::of(Value::tagged(Tag::Object, 64)), Type::OBJECT);
        assert_eq!((Type::NUMBER | Type::HOLE).to_string(), "number|hole");
    }
}
