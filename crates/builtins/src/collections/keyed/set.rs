//! `Set`.

use super::iterator::{Yield, iterate};
use super::{CALLBACKS, Table, method, set_algebra};
use crate::collections::alias;
use crate::install::return_this;
use runtime::{Builtin, Class::Set, Vm};

static CONSTRUCTOR: Builtin = Builtin::constructor("Set", 0, |vm, args| Table::construct(vm, args, Set));

static STATICS: &[Builtin] = &[Builtin::function("get Set[Symbol.species]", 0, return_this)];

static METHODS: &[Builtin] = &[
    method("Set.prototype.has", 1, |_, this, key, _, _| Some(Table::of(this, Set)?.read().has(key).into())),
    method("Set.prototype.add", 1, |vm, this, member, _, _| {
        Table::of(this, Set)?.write().set(vm, member, member);
        Some(this)
    }),
    method("Set.prototype.delete", 1, |_, this, key, _, _| Some(Table::of(this, Set)?.write().delete(key).into())),
    method("Set.prototype.clear", 0, |_, this, _, _, _| Some(Table::of(this, Set)?.write().clear())),
    method("Set.prototype.entries", 0, |vm, this, _, _, _| iterate(vm, this, Set, Yield::Entries)),
    Builtin::hosted("Set.prototype.forEach", 1, &CALLBACKS, "forEachOfSet"),
    method("get Set.prototype.size", 0, |_, this, _, _, _| Some(Table::of(this, Set)?.read().len().into())),
    method("Set.prototype.values", 0, |vm, this, _, _, _| iterate(vm, this, Set, Yield::Values)),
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
