//! `Set`.

use super::iterator::{Yield, iterate};
use super::{CALLBACKS, Table, set_algebra};
use crate::collections::alias;
use crate::install::return_this;
use runtime::{Builtin, Class::Set, Vm};

static CONSTRUCTOR: Builtin = Builtin::constructor("Set", 0, |vm, args| Table::construct(vm, args, Set));

static STATICS: &[Builtin] = &[Builtin::function("get Set[Symbol.species]", 0, return_this)];

static METHODS: &[Builtin] = &[
    Builtin::function("Set.prototype.has", 1, |vm, args| Ok(Table::of(vm, args, Set)?.read().has(args[0]).into())),
    Builtin::function("Set.prototype.add", 1, |vm, args| {
        Table::of(vm, args, Set)?.write().set(vm, args[0], args[0]);
        Ok(args.this)
    }),
    Builtin::function("Set.prototype.delete", 1, |vm, args| {
        Ok(Table::of(vm, args, Set)?.write().delete(args[0]).into())
    }),
    Builtin::function("Set.prototype.clear", 0, |vm, args| Ok(Table::of(vm, args, Set)?.write().clear())),
    Builtin::function("Set.prototype.entries", 0, |vm, args| iterate(vm, args, Set, Yield::Entries)),
    Builtin::hosted("Set.prototype.forEach", 1, &CALLBACKS, "forEachOfSet"),
    Builtin::function("get Set.prototype.size", 0, |vm, args| Ok(Table::of(vm, args, Set)?.read().len().into())),
    Builtin::function("Set.prototype.values", 0, |vm, args| iterate(vm, args, Set, Yield::Values)),
    Builtin::function("Set.prototype.union", 1, set_algebra::union),
    Builtin::function("Set.prototype.intersection", 1, set_algebra::intersection),
    Builtin::function("Set.prototype.difference", 1, set_algebra::difference),
    Builtin::function("Set.prototype.symmetricDifference", 1, set_algebra::symmetric_difference),
    Builtin::function("Set.prototype.isSubsetOf", 1, set_algebra::is_subset_of),
    Builtin::function("Set.prototype.isSupersetOf", 1, set_algebra::is_superset_of),
    Builtin::function("Set.prototype.isDisjointFrom", 1, set_algebra::is_disjoint_from),
];

pub fn install(vm: &Vm) {
    super::tagged_class(vm, Set, &CONSTRUCTOR, STATICS, METHODS);
    for key in [vm.names.keys, vm.symbols.iterator] {
        alias(vm, vm.prototype(Set), key, "values");
    }
}
