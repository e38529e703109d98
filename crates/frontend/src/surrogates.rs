//! A string given to `eval` may hold lone surrogates, which oxc's UTF-8 cannot. Each crosses the parser disguised as
//! one of the last 2,048 private-use characters, and is restored in the bytecode's constants.

use bytecode::{Constant, Text};

const FIRST_SURROGATE: u32 = 0xD800;
const FIRST_DISGUISE: u32 = 0x10_F800;

/// Source text, and whether it has any disguised surrogates.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct DynamicSource {
    pub(crate) text: String,
    pub(crate) has_disguises: bool,
}

impl DynamicSource {
    /// In bytes.
    pub fn length(&self) -> usize {
        self.text.len()
    }
}

impl From<String> for DynamicSource {
    fn from(text: String) -> Self {
        DynamicSource { text, has_disguises: false }
    }
}

impl FromIterator<u16> for DynamicSource {
    fn from_iter<I: IntoIterator<Item = u16>>(units: I) -> Self {
        let mut has_disguises = false;
        let mut disguise = |error: std::char::DecodeUtf16Error| {
            has_disguises = true;
            char::from_u32(u32::from(error.unpaired_surrogate()) - FIRST_SURROGATE + FIRST_DISGUISE).unwrap_or_default()
        };
        let text = char::decode_utf16(units).map(|decoded| decoded.unwrap_or_else(&mut disguise)).collect();
        DynamicSource { text, has_disguises }
    }
}

fn restore_text(text: &mut Text) {
    let mut units = Vec::with_capacity(text.len());
    for decoded in char::decode_utf16(text.iter().copied()) {
        match decoded {
            Ok(c) if u32::from(c) >= FIRST_DISGUISE => {
                units.push((u32::from(c) - FIRST_DISGUISE + FIRST_SURROGATE) as u16)
            }
            Ok(c) => units.extend_from_slice(c.encode_utf16(&mut [0; 2])),
            Err(error) => units.push(error.unpaired_surrogate()),
        }
    }
    *text = units.into();
}

pub fn restore(constant: &mut Constant) {
    match constant {
        Constant::String(text) => restore_text(text),
        Constant::ObjectKeys { keys, .. } => keys.iter_mut().for_each(restore_text),
        Constant::List(items) => items.iter_mut().for_each(restore),
        Constant::TemplateObject { cooked, raw } => cooked.iter_mut().flatten().chain(raw).for_each(restore_text),
        Constant::Number(_) | Constant::BigInt(_) | Constant::WellKnownSymbol(_) | Constant::Function(_) => {}
    }
}
