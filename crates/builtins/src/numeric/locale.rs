//! The `locales` and `options` arguments of the `toLocaleString` methods.
//!
//! There is no `Intl`, and no locale but en-US. What those methods cannot format rightly, they refuse.

use runtime::{Args, Object, Result, Thrown, Value, ValueExt, Vm};
use std::fmt::Display;
use std::ops::RangeInclusive;

pub struct LocaleOptions<'a> {
    vm: &'a Vm,
    object: Option<Object>,
}

impl<'a> LocaleOptions<'a> {
    pub fn new(vm: &'a Vm, args: &Args) -> Result<LocaleOptions<'a>> {
        let object = if args[1].is_undefined() { None } else { Some(vm.to_object(args[1])?) };
        let options = LocaleOptions { vm, object };
        let locale = if args[0].is_object() { vm.get(args[0], runtime::Key::Index(0))? } else { args[0] };
        match locale.as_string().map(|locale| locale.to_string()) {
            Some(locale) if !["en", "en-us", "default"].contains(&&*locale.to_lowercase()) => {
                Err(options.unsupported(format!("the locale '{locale}'")))
            }
            _ => Ok(options),
        }
    }

    pub fn unsupported(&self, what: impl Display) -> Thrown {
        self.vm.range_error(format!("jitscope has no Intl: it formats for en-US only, and does not support {what}"))
    }

    pub fn get(&self, name: &str) -> Result<Option<Value>> {
        let value = self.object.map(|object| self.vm.get(object, self.vm.name(name))).transpose()?;
        Ok(value.filter(|value| !value.is_undefined()))
    }

    pub fn text(&self, name: &str) -> Result<Option<String>> {
        self.get(name)?.map(|value| Ok(self.vm.to_string(value)?.to_string())).transpose()
    }

    /// An option that can have only one of these values.
    pub fn choice(&self, name: &str, choices: &[&'static str]) -> Result<Option<&'static str>> {
        let Some(text) = self.text(name)? else { return Ok(None) };
        let choice = choices.iter().find(|&&choice| choice == text);
        choice.map(|&choice| Some(choice)).ok_or_else(|| self.unsupported(format!("{name}: '{text}'")))
    }

    pub fn count(&self, name: &str, range: RangeInclusive<u8>) -> Result<Option<i32>> {
        match self.get(name)?.map(|value| self.vm.to_number(value)).transpose()? {
            Some(count) if !(f64::from(*range.start())..=f64::from(*range.end())).contains(&count) => {
                Err(self.out_of_range(name))
            }
            count => Ok(count.map(|count| count as i32)),
        }
    }

    pub fn out_of_range(&self, name: &str) -> Thrown {
        self.vm.range_error(format!("{name} value is out of range."))
    }

    /// Refuses these options unless they have these values, which are their defaults.
    pub fn require_defaults(&self, defaults: &[(&str, &'static str)]) -> Result<()> {
        defaults.iter().try_for_each(|&(name, default)| self.choice(name, &[default]).map(drop))
    }
}
