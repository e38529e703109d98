//! The methods that combine or compare a set with anything that has a `size`, a `has` and a `keys`.
//!
//! Where there is a choice they walk the smaller of the two. The other's methods may change this set meanwhile, so
//! walking it uses a cursor.

use super::Table;
use crate::install::incompatible_receiver;
use runtime::{Args, Class, Cursor, IteratorRecord, Object, Record, Result, Value, ValueExt, Vm};

/// <https://tc39.es/ecma262/#sec-getsetrecord>
struct Operands<'a> {
    vm: &'a Vm,
    this: Record<Table>,
    other: Object,
    other_size: f64,
    has: Object,
    keys: Object,
    /// The other's table, if it is a set whose methods are the built-in ones.
    plain: Option<Record<Table>>,
}

impl<'a> Operands<'a> {
    fn new(vm: &'a Vm, args: &Args) -> Result<Operands<'a>> {
        let this = Table::of(args.this, Class::Set).ok_or_else(|| incompatible_receiver(vm, args))?;
        let name = args.callee.builtin().map_or("", |builtin| builtin.name);
        let other = args[0].as_object().ok_or_else(|| vm.type_error(format!("{name} argument must be an object")))?;
        let other_size = vm.to_number(vm.get(other, vm.names.size)?)?.trunc();
        if other_size.is_nan() {
            return Err(vm.type_error("The .size property is NaN"));
        } else if other_size < 0.0 {
            return Err(vm.range_error(format!("'{}' is an invalid size", vm.show(other_size.into()))));
        }
        let method = |name| {
            let complaint = || vm.type_error(format!("string \"{name}\" is not a function"));
            vm.get(other, name)?.as_callable().ok_or_else(complaint)
        };
        let (has, keys) = (method(vm.names.has)?, method(vm.names.keys)?);
        let is = |function: Object, name| function.builtin().is_some_and(|builtin| builtin.name == name);
        let is_plain = is(has, "Set.prototype.has") && is(keys, "Set.prototype.values");
        let plain =
            Table::of(args[0], Class::Set).filter(|_| is_plain && super::iterates_plainly(vm, args[0], Class::Set));
        Ok(Operands { vm, this, other, other_size, has, keys, plain })
    }

    fn size(&self) -> f64 {
        self.this.read().len() as f64
    }

    fn other_has(&self, member: Value) -> Result<bool> {
        match self.plain {
            Some(table) => Ok(table.read().has(member)),
            None => Ok(self.vm.call(self.has, self.other, &[member])?.is_truthy()),
        }
    }

    fn other_keys(&self) -> Result<IteratorRecord> {
        let complaint = || self.vm.type_error("Result of the keys method is not an object");
        let iterator = self.vm.call(self.keys, self.other, &[])?.as_object().ok_or_else(complaint)?;
        Ok(IteratorRecord { iterator, next: self.vm.get(iterator, self.vm.names.next)? })
    }

    /// Whether the test holds for everything that the iterator yields. It stops at the first failure.
    fn all_yielded(&self, keys: IteratorRecord, test: &dyn Fn(Value) -> bool) -> Result<bool> {
        let scope = self.vm.scope();
        while let Some(member) = self.vm.iterator_step(keys)? {
            if !test(member) {
                return self.vm.iterator_close(keys.iterator).map(|()| false);
            }
            scope.clear();
            self.vm.poll()?;
        }
        Ok(true)
    }

    fn each_yielded(&self, keys: IteratorRecord, visit: &dyn Fn(Value)) -> Result<()> {
        if let Some(table) = self.plain {
            let mut cursor = Cursor::default();
            std::iter::from_fn(|| table.read().next(&mut cursor)).for_each(|(member, _)| visit(member));
            return Ok(());
        }
        let test = |member| {
            visit(member);
            true
        };
        self.all_yielded(keys, &test).map(drop)
    }

    /// Whether the test holds for every member of a table, given whether the other operand has it too.
    fn all_members(&self, table: Record<Table>, test: &dyn Fn(Value, bool) -> bool) -> Result<bool> {
        let (scope, mut cursor) = (self.vm.scope(), Cursor::default());
        loop {
            scope.clear();
            let Some((member, _)) = table.read().next(&mut cursor) else { return Ok(true) };
            if !test(self.vm.root(member), self.other_has(member)?) {
                return Ok(false);
            }
        }
    }

    fn copy_of_this(&self) -> Result<(Object, Record<Table>)> {
        let (set, table) = Table::create(self.vm, Class::Set, Value::UNDEFINED)?;
        table.write().copy_from(self.vm, &self.this.read());
        Ok((set, table))
    }
}

pub fn union(vm: &Vm, args: &Args) -> Result {
    let operands = Operands::new(vm, args)?;
    let (keys, (set, table)) = (operands.other_keys()?, operands.copy_of_this()?);
    operands.each_yielded(keys, &|member| table.write().set(vm, member, member))?;
    Ok(set.into())
}

pub fn intersection(vm: &Vm, args: &Args) -> Result {
    let operands = Operands::new(vm, args)?;
    let (set, table) = Table::create(vm, Class::Set, Value::UNDEFINED)?;
    let keep = |member, is_shared| {
        if is_shared {
            table.write().set(vm, member, member);
        }
        true
    };
    if operands.size() <= operands.other_size {
        operands.all_members(operands.this, &keep)?;
    } else {
        operands.each_yielded(operands.other_keys()?, &|member| _ = keep(member, operands.this.read().has(member)))?;
    }
    Ok(set.into())
}

pub fn difference(vm: &Vm, args: &Args) -> Result {
    let operands = Operands::new(vm, args)?;
    let (set, table) = operands.copy_of_this()?;
    let remove = |member, is_shared| {
        if is_shared {
            table.write().delete(member);
        }
        true
    };
    if operands.size() <= operands.other_size {
        operands.all_members(table, &remove)?;
    } else {
        operands.each_yielded(operands.other_keys()?, &|member| _ = remove(member, true))?;
    }
    Ok(set.into())
}

pub fn symmetric_difference(vm: &Vm, args: &Args) -> Result {
    let operands = Operands::new(vm, args)?;
    let (keys, (set, table)) = (operands.other_keys()?, operands.copy_of_this()?);
    operands.each_yielded(keys, &|member| match operands.this.read().has(member) {
        true => _ = table.write().delete(member),
        false => table.write().set(vm, member, member),
    })?;
    Ok(set.into())
}

pub fn is_subset_of(vm: &Vm, args: &Args) -> Result {
    let operands = Operands::new(vm, args)?;
    Ok((operands.size() <= operands.other_size && operands.all_members(operands.this, &|_, is_shared| is_shared)?)
        .into())
}

pub fn is_superset_of(vm: &Vm, args: &Args) -> Result {
    let operands = Operands::new(vm, args)?;
    let is_member = |member| operands.this.read().has(member);
    Ok((operands.size() >= operands.other_size && operands.all_yielded(operands.other_keys()?, &is_member)?).into())
}

pub fn is_disjoint_from(vm: &Vm, args: &Args) -> Result {
    let operands = Operands::new(vm, args)?;
    let is_disjoint = match operands.size() <= operands.other_size {
        true => operands.all_members(operands.this, &|_, is_shared| !is_shared)?,
        false => operands.all_yielded(operands.other_keys()?, &|member| !operands.this.read().has(member))?,
    };
    Ok(is_disjoint.into())
}
