//! Text under construction.

use super::{Chars, JsString, with_chars};
use crate::{Result, Vm};

/// Stays one byte wide until a unit needs two. Past the longest string it drops its input, and `finish` throws.
#[derive(Default)]
pub struct StringBuilder {
    narrow: Vec<u8>,
    wide: Vec<u16>,
    is_wide: bool,
    too_long: bool,
}

impl StringBuilder {
    pub fn with_capacity(units: usize) -> StringBuilder {
        StringBuilder { narrow: Vec::with_capacity(units.min(1 << 24)), ..Default::default() }
    }

    #[inline]
    pub fn chars(&self) -> Chars<'_> {
        if self.is_wide { Chars::Utf16(&self.wide) } else { Chars::Latin1(&self.narrow) }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.chars().len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn is_too_long(&self) -> bool {
        self.too_long
    }

    pub fn truncate(&mut self, length: usize) {
        self.narrow.truncate(length);
        self.wide.truncate(length);
    }

    #[inline]
    pub fn push(&mut self, unit: u16) {
        match u8::try_from(unit) {
            Ok(byte) if !self.is_wide && self.narrow.len() < JsString::MAX_LENGTH as usize => self.narrow.push(byte),
            _ => self.push_chars(Chars::Utf16(&[unit])),
        }
    }

    /// The code point may be a lone surrogate.
    pub fn push_code_point(&mut self, code_point: u32) {
        match char::from_u32(code_point) {
            Some(c) if code_point > 0xFFFF => self.push_chars(Chars::Utf16(c.encode_utf16(&mut [0; 2]))),
            _ => self.push(code_point as u16),
        }
    }

    pub fn push_str(&mut self, text: &str) {
        with_chars(text, |chars| self.push_chars(chars));
    }

    pub fn push_string(&mut self, string: JsString) {
        self.push_chars(string.chars());
    }

    pub fn push_chars(&mut self, chars: Chars) {
        self.too_long |= self.len() + chars.len() > JsString::MAX_LENGTH as usize;
        if self.too_long {
            return;
        }
        if !self.is_wide && !chars.fits_latin1() {
            self.wide = std::mem::take(&mut self.narrow).into_iter().map(u16::from).collect();
            self.is_wide = true;
        }
        match (chars, self.is_wide) {
            (Chars::Latin1(units), false) => append(&mut self.narrow, units),
            (Chars::Utf16(units), true) => append(&mut self.wide, units),
            (Chars::Latin1(units), true) => self.wide.extend(units.iter().map(|&unit| u16::from(unit))),
            (Chars::Utf16(units), false) => self.narrow.extend(units.iter().map(|&unit| unit as u8)),
        }
    }

    pub fn finish(&self, vm: &Vm) -> Result<JsString> {
        if self.too_long { Err(vm.string_too_long()) } else { Ok(vm.string_from_chars(self.chars())) }
    }
}

#[inline]
fn append<T: Copy>(list: &mut Vec<T>, units: &[T]) {
    list.reserve(units.len());
    // SAFETY: the room was just reserved, and the copy initializes it.
    unsafe {
        super::copy(units, list.as_mut_ptr().add(list.len()));
        list.set_len(list.len() + units.len());
    }
}

impl std::fmt::Write for StringBuilder {
    fn write_str(&mut self, text: &str) -> std::fmt::Result {
        self.push_str(text);
        Ok(())
    }
}
