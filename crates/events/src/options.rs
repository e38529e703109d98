//! The engine's knobs. One table gives each its field, flag, default and help text.

use std::fmt;

/// A row of `--help`.
pub struct Flag {
    field: &'static str,
    /// What stands after `=`, or nothing for a switch.
    pub placeholder: Option<&'static str>,
    pub help: &'static str,
    get: fn(&Options) -> String,
    set: fn(&mut Options, &str) -> Option<()>,
}

impl Flag {
    /// The flag's name without the leading dashes.
    pub fn name(&self) -> String {
        self.field.replace('_', "-")
    }

    /// The flag's setting in these options; for a switch, `true` or `false`.
    pub fn value(&self, options: &Options) -> String {
        (self.get)(options)
    }

    /// The command-line word that gives the flag this setting.
    pub fn with_value(&self, value: &str) -> String {
        match (self.placeholder, value) {
            (None, "true") => format!("--{}", self.name()),
            (None, _) => format!("--no-{}", self.name()),
            (Some(_), _) => format!("--{}={value}", self.name()),
        }
    }

    /// How the flag is written, such as `--gc-interval=N`.
    pub fn usage(&self) -> String {
        format!("--{}{}", self.name(), self.placeholder.map(|text| format!("={text}")).unwrap_or_default())
    }
}

macro_rules! options {
    ($(#[doc = $help:literal] $field:ident $(($placeholder:literal))?: $type:ty = $default:expr,)*) => {
        #[derive(Clone, Debug, PartialEq)]
        pub struct Options {
            $(#[doc = $help] pub $field: $type,)*
            /// Whether a page follows the run, and wants the events that no flag asks for.
            pub observed: bool,
        }

        impl Default for Options {
            fn default() -> Self {
                Options { $($field: $default,)* observed: false }
            }
        }

        pub static FLAGS: &[Flag] = &[$(Flag {
            field: stringify!($field),
            placeholder: options!(@placeholder $($placeholder)?),
            help: $help.trim_ascii(),
            get: |options| options.$field.to_string(),
            set: |options, text| text.parse().ok().map(|value| options.$field = value),
        },)*];
    };
    (@placeholder) => { None };
    (@placeholder $text:literal) => { Some($text) };
}

options! {
    /// Log each function that gets baseline or optimized code.
    trace_opt: bool = false,
    /// Log each deoptimization and its cause.
    trace_deopt: bool = false,
    /// Log each change in the state of an inline cache.
    trace_ic: bool = false,
    /// Log each entry into optimized code from a running loop.
    trace_osr: bool = false,
    /// Log each call that is inlined, and why each other one is not.
    trace_turbo_inlining: bool = false,
    /// Log each new shape (V8 calls them maps).
    trace_maps: bool = false,
    /// Log each array whose elements kind widens.
    trace_elements_transitions: bool = false,
    /// Log each garbage collection.
    trace_gc: bool = false,
    /// Count what each function and site does, more slowly, and print the costliest.
    profile: bool = false,
    /// Print each function's bytecode when it is generated.
    print_bytecode: bool = false,
    /// Print bytecode only for functions of this name; a final * matches any ending.
    print_bytecode_filter("NAME"): String = "*".into(),
    /// Print the optimizer's graph after each pass, and why the pass acted or declined.
    print_ir: bool = false,
    /// Print optimized code as WebAssembly text.
    print_opt_code: bool = false,
    /// Add to the JSON events what each compilation read, from which the page compiles it again.
    record_compiles: bool = false,
    /// Run everything in the interpreter.
    jitless: bool = false,
    /// Optimize every function at its first call.
    eager_jit: bool = false,
    /// Compile warm functions with the baseline compiler.
    sparkplug: bool = true,
    /// Give every function baseline code at its first call.
    always_sparkplug: bool = false,
    /// Count a function as warm once it has been called or has looped about this often.
    baseline_threshold("N"): u32 = 100,
    /// Let a function of more instructions than this skip baseline code, unless it will not be optimized.
    baseline_size_limit("N"): u32 = 32,
    /// Optimize hot functions; --no-opt leaves them in a lower tier.
    opt: bool = true,
    /// Enter optimized code from running loops.
    use_osr: bool = true,
    /// Optimize a function once it has been called or has looped about this often.
    optimization_threshold("N"): u32 = 1200,
    /// Stop optimizing a function after this many failed guards. V8 has no such limit.
    max_deopts("N"): u32 = 10,
    /// Leave optimized code at every Nth chance, to find bugs in the engine.
    deopt_every_n_times("N"): u32 = 0,
    /// Inline calls.
    turbo_inlining: bool = true,
    /// Compute what is known, and remove branches that cannot be taken.
    turbo_constant_folding: bool = true,
    /// Compute each value and check each type once.
    turbo_value_numbering: bool = true,
    /// Remove loads and shape checks whose results are known.
    turbo_load_elimination: bool = true,
    /// Move what does not change, guards included, out of loops.
    turbo_hoisting: bool = true,
    /// Remove allocations that do not escape.
    turbo_escape: bool = true,
    /// Use 32-bit arithmetic where only 32 bits of the result matter.
    turbo_truncation: bool = true,
    /// Remove overflow and bounds checks that cannot fail.
    turbo_range_analysis: bool = true,
    /// Remove stores that are overwritten unseen.
    turbo_store_elimination: bool = true,
    /// Remove what nothing uses.
    turbo_dead_code_elimination: bool = true,
    /// Remove write barriers and polls that the collector does not need.
    turbo_barrier_elimination: bool = true,
    /// Check the optimizer's graph after each pass, to find bugs in the engine.
    turbo_verify: bool = false,
    /// Accept V8's %Natives(), such as %OptimizeFunctionOnNextCall(f).
    allow_natives_syntax: bool = false,
    /// Define the global function gc().
    expose_gc: bool = false,
    /// End the run when a rejected promise has no handler.
    fatal_rejections: bool = true,
    /// Collect garbage at every Nth allocation and verify the heap, to find bugs in the engine.
    gc_interval("N"): u32 = 0,
    /// End the run when live data takes more than this many megabytes.
    max_heap_size("MB"): u32 = 2048,
    /// The most shapes that an inline cache holds before it goes megamorphic.
    max_valid_polymorphic_map_count("N"): u8 = 4,
    /// Seed Math.random; 0 takes a seed from the host.
    random_seed("N"): u32 = 0,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FlagError {
    Unknown { flag: String, suggestion: Option<String> },
    BadValue { flag: String, usage: String },
}

impl fmt::Display for FlagError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            FlagError::Unknown { flag, suggestion: None } => write!(f, "unknown flag {flag}"),
            FlagError::Unknown { flag, suggestion: Some(name) } => {
                write!(f, "unknown flag {flag}; did you mean --{name}?")
            }
            FlagError::BadValue { flag, usage } => write!(f, "bad value in {flag}; write it as {usage}"),
        }
    }
}

impl std::error::Error for FlagError {}

impl Options {
    pub fn from_flags<S: AsRef<str>>(flags: &[S]) -> Result<Options, FlagError> {
        let mut options = Options::default();
        flags.iter().try_for_each(|flag| options.apply(flag.as_ref()))?;
        Ok(options)
    }

    /// The fewest flags that give these options.
    pub fn to_flags(&self) -> Vec<String> {
        let defaults = Options::default();
        let changed = FLAGS.iter().filter(|row| row.value(self) != row.value(&defaults));
        changed.map(|row| row.with_value(&row.value(self))).collect()
    }

    /// Applies `--name`, `--no-name` or `--name=value`. As in V8, `_` may stand for `-`.
    pub fn apply(&mut self, flag: &str) -> Result<(), FlagError> {
        let text = flag.strip_prefix("--").unwrap_or(flag);
        let (name, value) = text.split_once('=').map_or((text, None), |(name, value)| (name, Some(value)));
        let field = name.replace('-', "_");
        let find = |field: &str| FLAGS.iter().find(|row| row.field == field);
        let negated = field.strip_prefix("no_").and_then(find).filter(|row| row.placeholder.is_none());
        let Some(row) = find(&field).or(negated) else {
            return Err(FlagError::Unknown { flag: flag.into(), suggestion: nearest_flag(&field) });
        };
        let value = match (row.placeholder, value) {
            (None, None) => Some(if negated.is_some() { "false" } else { "true" }),
            (None, Some(_)) => None,
            (Some(_), value) => value,
        };
        value
            .and_then(|value| (row.set)(self, value))
            .ok_or_else(|| FlagError::BadValue { flag: flag.into(), usage: row.usage() })
    }

    /// The report of a run that has reached `--max-heap-size`.
    pub fn out_of_memory(&self) -> String {
        format!("JavaScript heap out of memory: the limit is {} MB (--max-heap-size)", self.max_heap_size)
    }

    pub fn prints_bytecode_of(&self, name: &str) -> bool {
        let filter = &self.print_bytecode_filter;
        self.print_bytecode && filter.strip_suffix('*').map_or(filter == name, |prefix| name.starts_with(prefix))
    }
}

fn nearest_flag(field: &str) -> Option<String> {
    let (distance, row) =
        FLAGS.iter().map(|row| (strsim::levenshtein(field, row.field), row)).min_by_key(|pair| pair.0)?;
    (distance <= 3).then(|| row.name())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn flags_take_v8_spellings() {
        let options = Options::from_flags(&["--trace_opt", "--trace-ic", "--no-trace-ic", "--gc-interval=7"]).unwrap();
        assert_eq!(options, Options { trace_opt: true, gc_interval: 7, ..Options::default() });
        assert_eq!(options.to_flags(), ["--trace-opt", "--gc-interval=7"]);
    }

    #[test]
    fn mistakes_are_explained() {
        let message = |flag| Options::from_flags(&[flag]).unwrap_err().to_string();
        assert_eq!(message("--trace-depot"), "unknown flag --trace-depot; did you mean --trace-deopt?");
        assert_eq!(message("--gc-interval=x"), "bad value in --gc-interval=x; write it as --gc-interval=N");
        assert_eq!(message("--jitless=1"), "bad value in --jitless=1; write it as --jitless");
    }
}
