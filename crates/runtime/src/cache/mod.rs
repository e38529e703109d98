//! Inline caches: each site remembers how it last found a property, and for which shape.
//!
//! ```js
//! function getX(p) { return p.x; }
//! getX({x: 1});         // UNINITIALIZED -> MONOMORPHIC   one plan
//! getX({y: 1, x: 2});   // MONOMORPHIC -> POLYMORPHIC     up to four
//! // three more shapes: // POLYMORPHIC -> MEGAMORPHIC     no plans of its own; it shares one large table
//! ```
//!
//! A cache is at once the interpreter's fast path and the optimizer's knowledge of types. The invariant: running a plan
//! whose guards pass does exactly what the whole operation would.

mod call;
mod global;
mod literal;
mod load;
mod plan;
mod quick;
mod site;
mod store;

pub use call::CallCache;
pub(crate) use global::Globals;
pub use load::Access;
pub(crate) use site::handler_name;
pub use site::{PropertyCache, SharedCache};
pub use store::StoreMode;
