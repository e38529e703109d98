//! A parsed pattern, which all regular expressions with the same source and flags share.

use super::matcher::Matcher;
use super::world::World;
use regexp::Flags;
use runtime::{Gc, JsString, Name, Result, Trace, Tracer, Vm};
use rustc_hash::FxHashMap;

/// The cache forgets a pattern once between this many others and twice as many have been asked for since. That is more
/// than large libraries have literals.
const GENERATION_SIZE: usize = 1024;
/// A generation also ends when its sources are this long in all, which bounds the cache's memory.
const GENERATION_UNITS: u32 = 100_000;

/// A rough figure for the tree and its plans.
const BYTES_PER_SOURCE_UNIT: usize = 128;

pub struct Pattern {
    pub source: JsString,
    pub flags: Flags,
    /// Each name with the groups that have it.
    pub names: Vec<(Name, Vec<u32>)>,
    pub matcher: Matcher,
    pub world: Gc<World>,
}

impl Trace for Pattern {
    fn trace(&self, tracer: &mut Tracer) {
        (self.source, self.world).trace(tracer);
        self.names.iter().for_each(|(name, _)| name.trace(tracer));
    }

    fn external_size(&self) -> usize {
        self.source.len() as usize * BYTES_PER_SOURCE_UNIT
    }
}

type Generation = FxHashMap<(Name, Flags), Gc<Pattern>>;

#[derive(Default)]
struct Cache {
    recent: Generation,
    recent_units: u32,
    older: Generation,
}

impl Trace for Cache {
    fn trace(&self, tracer: &mut Tracer) {
        self.recent.values().chain(self.older.values()).for_each(|pattern| pattern.trace(tracer));
    }
}

impl Pattern {
    /// Only the cache keeps the result alive.
    #[inline]
    pub fn get(vm: &Vm, source: JsString, flags: Flags) -> Result<Gc<Pattern>> {
        let source = vm.intern(source);
        Pattern::recent(vm, source, flags).map_or_else(|| Pattern::add_to_cache(vm, (source, flags)), Ok)
    }

    #[inline]
    pub fn recent(vm: &Vm, source: Name, flags: Flags) -> Option<Gc<Pattern>> {
        vm.state::<Cache>().read().recent.get(&(source, flags)).copied()
    }

    #[inline(never)]
    fn add_to_cache(vm: &Vm, key: (Name, Flags)) -> Result<Gc<Pattern>> {
        let cache = vm.state::<Cache>();
        let older = cache.write().older.remove(&key);
        let pattern = older.map_or_else(|| Pattern::parse(vm, key.0.to_string_unchecked(), key.1), Ok)?;
        let mut cache = cache.write();
        if cache.recent.len() == GENERATION_SIZE || cache.recent_units > GENERATION_UNITS {
            cache.older = std::mem::take(&mut cache.recent);
            cache.recent_units = 0;
        }
        cache.recent_units += pattern.source.len();
        cache.recent.insert(key, pattern);
        Ok(pattern)
    }

    fn parse(vm: &Vm, source: JsString, flags: Flags) -> Result<Gc<Pattern>> {
        let tree = regexp::parse(&Vec::from_iter(source.chars().iter()), flags).map_err(|why| vm.syntax_error(why))?;
        let names = tree.names.iter().map(|(name, groups)| (vm.name(name), groups.clone())).collect();
        Ok(Gc::new(vm, Pattern { source, flags, names, matcher: Matcher::new(tree), world: World::get(vm) }))
    }
}
