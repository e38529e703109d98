//! Where variables live.
//!
//! ```js
//! function counter(step) {     // `step` and `count` outlive the call: they go in a context, on the heap
//!   let count = 0, tries = 0;  // nothing else sees `tries`: it gets a register
//!   return () => count += step;
//! }
//! ```
//!
//! A scope with captured variables gets a context, which points at the context around it. Which scopes have one is
//! known before anything runs, so every access is "go up `depth` contexts, take slot `index`". Only `with` and sloppy
//! `eval` can add names at run time; they keep those in an ordinary object that is searched first.
//!
//! Whatever else an inner function may need (`this`, a class's private names, the home of `super`) is a variable too,
//! under a name that no program can write.

use crate::module::ModuleInterface;
use bytecode::{Constant, FunctionIndex, FunctionKind};
use oxc_ast::ast;
use oxc_span::Span;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use std::ops::{Index, IndexMut};

/// The names of the variables that the compiler makes up.
pub mod hidden {
    pub const THIS: &str = "this";
    pub const NEW_TARGET: &str = "new.target";
    /// The running constructor, whose prototype `super()` calls.
    pub const CALLEE: &str = ".callee";
    /// The object whose prototype `super.x` searches.
    pub const HOME: &str = ".home";
    pub const STATIC_HOME: &str = ".static_home";
    /// The private name that marks the objects that have a class's private methods.
    pub const BRAND: &str = ".brand";
    pub const STATIC_BRAND: &str = ".static_brand";
    /// The function that gives a new instance its fields.
    pub const FIELDS: &str = ".fields";
    /// The object of a `with`, or the one that holds the variables that `eval` declares.
    pub const DYNAMIC: &str = ".dynamic";
    /// The object of a TypeScript namespace or enum.
    pub const MEMBERS: &str = ".members";
    pub const MODULE: &str = ".module";
    pub const DEFAULT_EXPORT: &str = "*default*";

    pub fn brand(is_static: bool) -> &'static str {
        if is_static { STATIC_BRAND } else { BRAND }
    }

    pub fn home(is_static: bool) -> &'static str {
        if is_static { STATIC_HOME } else { HOME }
    }

    pub fn setter(private_name: &str) -> String {
        format!("set {private_name}")
    }

    /// The computed key of the class field at this position.
    pub fn field_key(position: u32) -> String {
        format!(".key{position}")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ScopeId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct VariableId(pub u32);

pub const TOP_LEVEL: FunctionIndex = FunctionIndex(0);
/// The owner of the scopes around a direct `eval`, which belong to another script.
pub const OUTSIDE: FunctionIndex = FunctionIndex(u32::MAX);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScopeKind {
    /// Its variables are globals.
    Script,
    Module,
    Eval,
    /// A function's parameters and body together.
    Function,
    /// Parameters with defaults or patterns, which must not see the variables of the body.
    Parameters,
    /// The body after such parameters, a class's static block, or a namespace.
    Body,
    Block,
    /// A jump to a `case` can skip a declaration, so position proves nothing about its variables.
    Switch,
    With,
}

/// What `this`, `super` and `new.target` mean in a scope that has its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Receiver {
    TopLevel,
    Function,
    Method { is_static: bool },
    DerivedConstructor,
    Fields { is_static: bool },
}

impl Receiver {
    pub fn home(self) -> Option<&'static str> {
        match self {
            Receiver::TopLevel | Receiver::Function => None,
            Receiver::Method { is_static } | Receiver::Fields { is_static } => Some(hidden::home(is_static)),
            Receiver::DerivedConstructor => Some(hidden::HOME),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Scope<'a> {
    pub kind: ScopeKind,
    pub parent: Option<ScopeId>,
    pub function: FunctionIndex,
    pub strict: bool,
    pub start: u32,
    /// How many loops are around it.
    pub loop_depth: u32,
    /// Where a `var` here belongs. Nothing means the global object.
    pub var_scope: Option<ScopeId>,
    /// The nearest scope with its own `this`.
    pub receiver: (ScopeId, Receiver),
    pub variables: Vec<VariableId>,
    /// The [`name_bit`] of each variable, so that most searches can pass the scope by with no hashing.
    pub name_bits: u64,
    /// The function declarations that take effect on entry.
    pub hoisted: Vec<(&'a str, FunctionIndex)>,
    /// Whether names must first be looked for in the object in [`hidden::DYNAMIC`].
    pub is_dynamic: bool,
    /// Whether a direct `eval` can reach its variables.
    pub sees_eval: bool,
    /// For a namespace or enum, what all its merged declarations export.
    pub members: Option<MembersId>,
    /// Zero if it needs no context.
    pub context_length: u32,
    /// How many contexts exist inside it, its own included.
    pub context_depth: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MembersId(pub u32);

/// What a namespace or enum is declared in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Container {
    Scope(ScopeId),
    Members(MembersId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VariableKind {
    Var,
    Parameter,
    Let,
    Const,
    /// `catch (e)`, which a `var e` may share its name with.
    CatchParameter,
    /// The name by which a function expression calls itself.
    FunctionName,
    Import,
    Hidden,
    PrivateField,
    PrivateMethod {
        is_static: bool,
    },
    /// The variable holds the getter, and the one named by [`hidden::setter`] the setter.
    PrivateAccessor {
        is_static: bool,
        has_getter: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Location {
    Register,
    Slot(u32),
    /// The slot holds a module's cell, which holds the value.
    Cell(u32),
    Global,
}

/// An `initialized_at` for variables that have a value from the start of their scope.
pub const FROM_THE_START: u32 = 0;
/// An `initialized_at` for variables that may be uninitialized anywhere.
pub const UNKNOWN: u32 = u32::MAX;

#[derive(Clone, Debug)]
pub struct Variable<'a> {
    pub name: &'a str,
    pub kind: VariableKind,
    pub scope: ScopeId,
    pub location: Location,
    /// Code at or after this position runs only once the variable has a value.
    pub initialized_at: u32,
    pub is_used: bool,
    pub is_captured: bool,
    pub is_exported: bool,
    /// Whether some use must test for the hole.
    pub is_checked: bool,
    /// How often one instance of it can be given a value: 0, 1, or more.
    pub assignments: u8,
    /// Where its own function assigns to it, in order.
    pub writes: SmallVec<u32, 2>,
}

impl Variable<'_> {
    pub fn is_immutable(&self) -> bool {
        self.assignments <= 1
    }

    pub fn is_written_within(&self, start: u32, end: u32) -> bool {
        self.writes.get(self.writes.partition_point(|&position| position < start)).is_some_and(|&next| next < end)
    }
}

#[derive(Clone, Copy)]
pub enum FunctionNode<'a> {
    Program(&'a ast::Program<'a>),
    Function(&'a ast::Function<'a>),
    Arrow(&'a ast::ArrowFunctionExpression<'a>),
    Constructor(&'a ast::Class<'a>),
    Fields { class: &'a ast::Class<'a>, is_static: bool },
}

impl<'a> FunctionNode<'a> {
    pub fn parameters(self) -> Option<&'a ast::FormalParameters<'a>> {
        match self {
            FunctionNode::Function(function) => Some(&function.params),
            FunctionNode::Arrow(arrow) => Some(&arrow.params),
            FunctionNode::Constructor(class) => crate::syntax::constructor_of(class).map(|function| &*function.params),
            FunctionNode::Program(_) | FunctionNode::Fields { .. } => None,
        }
    }
}

#[derive(Clone, Copy, Default)]
pub enum FunctionName<'a> {
    #[default]
    Anonymous,
    Plain(&'a str),
    /// A property key, after a prefix such as `get `.
    Key(&'static str, &'a ast::PropertyKey<'a>),
    /// Anonymous to the program, but known to people by this text: `Point.prototype.add = function () {}`.
    Inferred(Span),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ArgumentsUse {
    None,
    /// Only `arguments.length` and `arguments[i]`, as values.
    Read,
    /// Also passed to what looks like the built-in `apply` or `slice`, which only read it.
    Forwarded,
    Escapes,
}

/// When a sloppy function's `arguments` starts to alias its parameters. That makes it slow, so it is put off for as
/// long as no program could tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Aliasing {
    Never,
    /// Just before it is forwarded to a function that turns out not to be the built-in one.
    OnDemand,
    FromEntry,
}

pub struct Function<'a> {
    pub node: FunctionNode<'a>,
    pub kind: FunctionKind,
    pub name: FunctionName<'a>,
    pub span: Span,
    pub name_span: Span,
    pub scope: ScopeId,
    /// The same as `scope`, unless that is of kind `Parameters`.
    pub body_scope: ScopeId,
    /// The earliest position in the code around it at which it can be called.
    pub callable_from: u32,
    pub arguments: ArgumentsUse,
    pub aliasing: Aliasing,
    pub expected_properties: u16,
}

/// The functions that a class has beside its methods.
#[derive(Clone, Copy)]
pub struct ClassFunctions {
    pub constructor: FunctionIndex,
    pub fields: Option<FunctionIndex>,
    pub static_fields: Option<FunctionIndex>,
}

/// The names that a script or sloppy `eval` declares outside its own scopes, when it starts.
#[derive(Default)]
pub struct OuterDeclarations<'a> {
    pub vars: Vec<&'a str>,
    /// Functions in blocks. They become variables only where no global `let` is in the way.
    pub block_functions: Vec<&'a str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binding {
    Variable {
        id: VariableId,
        may_be_hole: bool,
    },
    /// A property of the namespace or enum object in this variable.
    Member(VariableId),
    Global,
}

#[derive(Default)]
pub struct Analysis<'a> {
    pub scopes: Vec<Scope<'a>>,
    pub variables: Vec<Variable<'a>>,
    pub functions: Vec<Function<'a>>,
    pub names: FxHashMap<(ScopeId, &'a str), VariableId>,
    /// These tables are keyed by where a node starts in the source.
    pub scope_at: FxHashMap<u32, ScopeId>,
    pub function_at: FxHashMap<u32, FunctionIndex>,
    pub class_at: FxHashMap<u32, ClassFunctions>,
    /// The functions in blocks that sloppy code also assigns to a `var`.
    pub block_functions_with_var: FxHashSet<u32>,
    pub outer: OuterDeclarations<'a>,
    pub namespaces: FxHashMap<(Container, &'a str), MembersId>,
    /// Each with its value, if it belongs to a `const enum`.
    pub members: FxHashMap<(MembersId, &'a str), Option<Constant>>,
    pub module: Option<ModuleInterface>,
    /// The most operators in one chain such as `a + b + c`.
    pub longest_chain: usize,
    /// Where `eval` and `arguments` are read. Inside a pattern, oxc mistakes those for assignments.
    pub restricted_reads: FxHashSet<u32>,
    /// The top-level `const NAME = 1` of a self-hosted file, whose top level never runs.
    pub numbers: FxHashMap<&'a str, f64>,
}

pub fn name_bit(name: &str) -> u64 {
    let [first, last] = [name.bytes().next(), name.bytes().next_back()].map(|byte| usize::from(byte.unwrap_or(0)));
    1 << ((first + last * 6 + name.len() * 11) % 64)
}

impl<'a> Analysis<'a> {
    /// Roughly the bytes in the tables that grow with the source.
    pub fn size(&self) -> usize {
        fn list<T>(list: &Vec<T>) -> usize {
            list.capacity() * size_of::<T>()
        }
        fn map<K, V>(map: &FxHashMap<K, V>) -> usize {
            map.capacity() * size_of::<(K, V)>() * 5 / 4
        }
        let lists = list(&self.scopes) + list(&self.variables) + list(&self.functions);
        lists + map(&self.names) + map(&self.scope_at) + map(&self.function_at)
    }

    #[inline]
    pub fn find(&self, scope: ScopeId, name: &str) -> Option<VariableId> {
        if self[scope].name_bits & name_bit(name) == 0 {
            return None;
        }
        let names: &FxHashMap<(ScopeId, &str), VariableId> = &self.names;
        names.get(&(scope, name)).copied()
    }

    /// The scope and those around it, from the inside out.
    pub fn chain(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |&id| self[id].parent)
    }

    /// Finds what `name` means at `position`. On the way, `dynamic` is told of each scope whose object may have the
    /// name at run time.
    pub fn lookup(&self, from: ScopeId, name: &'a str, mut position: u32, mut dynamic: impl FnMut(ScopeId)) -> Binding {
        let mut function = self[from].function;
        for id in self.chain(from) {
            let scope = &self[id];
            if scope.function != function {
                position = self[function].callable_from;
                function = scope.function;
            }
            let found = self.find(id, name);
            if scope.is_dynamic && found.is_none_or(|id| self[id].kind == VariableKind::FunctionName) {
                dynamic(id);
            }
            if let Some(id) = found {
                let initialized_at = self[id].initialized_at;
                let can_be_skipped = scope.kind == ScopeKind::Switch && initialized_at != FROM_THE_START;
                return Binding::Variable { id, may_be_hole: position < initialized_at || can_be_skipped };
            }
            if scope.members.is_some_and(|members| self.members.contains_key(&(members, name)))
                && let Some(object) = self.find(id, hidden::MEMBERS)
            {
                return Binding::Member(object);
            }
        }
        Binding::Global
    }
}

macro_rules! tables {
    ($($id:ty => $table:ident: $item:ident),*) => {$(
        impl<'a> Index<$id> for Analysis<'a> {
            type Output = $item<'a>;
            fn index(&self, id: $id) -> &$item<'a> {
                &self.$table[id.0 as usize]
            }
        }

        impl<'a> IndexMut<$id> for Analysis<'a> {
            fn index_mut(&mut self, id: $id) -> &mut $item<'a> {
                &mut self.$table[id.0 as usize]
            }
        }
    )*};
}

tables!(ScopeId => scopes: Scope, VariableId => variables: Variable, FunctionIndex => functions: Function);
