//! Everything that the engine asks of the world outside it.

use events::Event;

/// A module's source, and the name under which it is cached and reported.
pub struct ModuleSource {
    pub name: String,
    pub text: String,
}

pub trait Host {
    fn emit(&self, event: Event);

    /// Called now and then while a program runs, so that a host that batches events can send them.
    fn poll(&self);

    /// Milliseconds since 1970.
    fn wall_clock(&self) -> f64;

    /// Milliseconds since some fixed moment.
    fn monotonic_clock(&self) -> f64;

    /// The milliseconds to add to this UTC time to get the local time.
    fn time_zone_offset(&self, utc_milliseconds: f64) -> f64;

    /// The zone's long English name at this UTC time, as `Date.prototype.toString` shows it.
    fn time_zone_name(&self, utc_milliseconds: f64) -> String;

    fn random_seed(&self) -> u64;

    /// Finds the module that `referrer` imports as `specifier`, or says why it cannot.
    fn load_module(&self, referrer: &str, specifier: &str) -> Result<ModuleSource, String>;

    /// Nothing where generated code cannot run, which leaves every function in the interpreter.
    fn wasm(&self) -> Option<&dyn WasmHost>;
}

/// Runs generated wasm beside the engine. In wasm a function pointer is an index into the engine's table.
pub trait WasmHost {
    /// Adds `count` empty slots to the table, and returns the index of the first.
    fn grow_table(&self, count: u32) -> u32;

    /// Instantiates a module that imports `e.memory`, `e.table`, and as `f.0`, `f.1`, ... the functions at the table
    /// indices in `imports`. Its exports `0`, `1`, ... are stored at the table indices in `exports`.
    ///
    /// Returns false if the host has no room for another module. An invalid module is a bug, and panics.
    fn instantiate(&self, module: &[u8], imports: &[u32], exports: &[u32]) -> bool;

    /// Calls the function at this table index on a stack of its own, or does nothing if the host cannot. The function
    /// sets `is_done` as it returns, which tells that from a trap.
    fn call_on_new_stack(&self, function: u32, argument: u32, is_done: &std::cell::Cell<bool>);

    /// Empties a table slot, so that the host can free the module behind it.
    fn clear_slot(&self, index: u32);

    /// The module as WebAssembly text.
    fn disassemble(&self, module: &[u8]) -> String;
}
