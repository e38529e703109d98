//! The instruction table. Printing, liveness, feedback layout and help texts all derive from it.
//!
//! Every instruction reads all its inputs before it writes, so an output may share a register with an input, and one
//! that throws has written nothing. Operations too rare to deserve a row (defining a class, copying properties,
//! awaiting) are a `LoadInternal` followed by an ordinary call.

use crate::{ConstantIndex, FeedbackSlot, Offset, Operand, Register, RegisterList, SlotKind};
use serde::{Deserialize, Serialize};

/// The type of each role that an operand can play.
#[rustfmt::skip]
mod role {
    use super::*;
    pub type In = Register;
    pub type Out = Register;
    pub type InOut = Register;
    pub type List = RegisterList;
    pub type Constant = ConstantIndex;
    pub type Target = Offset;
    pub type Int = i32;
    pub type Index = u32;
    pub type Count = u16;
    pub type Flag = bool;
    pub type Types = FeedbackSlot;
    pub type Property = FeedbackSlot;
    pub type Global = FeedbackSlot;
    pub type Call = FeedbackSlot;
    pub type Literal = FeedbackSlot;
}

#[rustfmt::skip]
macro_rules! operand {
    (In $name:ident) => { Operand::Read($name) };
    (Out $name:ident) => { Operand::Write($name) };
    (InOut $name:ident) => { Operand::ReadWrite($name) };
    (List $name:ident) => { Operand::ReadList($name) };
    (Constant $name:ident) => { Operand::Constant($name) };
    (Target $name:ident) => { Operand::Target($name) };
    (Int $name:ident) => { Operand::Immediate($name.into()) };
    (Index $name:ident) => { Operand::Immediate($name.into()) };
    (Count $name:ident) => { Operand::Immediate($name.into()) };
    (Flag $name:ident) => { Operand::Flag(stringify!($name), $name) };
    ($kind:ident $name:ident) => { Operand::Slot(SlotKind::$kind, $name) };
}

/// Evaluates to `Some(field)` if the field's role is one of those wanted.
#[rustfmt::skip]
macro_rules! select {
    (target Target $name:ident) => { Some($name) };
    (slot Types $name:ident) => { Some((SlotKind::Types, $name)) };
    (slot Property $name:ident) => { Some((SlotKind::Property, $name)) };
    (slot Global $name:ident) => { Some((SlotKind::Global, $name)) };
    (slot Call $name:ident) => { Some((SlotKind::Call, $name)) };
    (slot Literal $name:ident) => { Some((SlotKind::Literal, $name)) };
    ($wanted:ident $role:ident $name:ident) => {{ let _ = $name; None }};
}

macro_rules! instructions {
    ($($(#[doc = $help:literal])+ $name:ident { $($field:ident: $role:ident),* })*) => {
        /// Fixed in size, so that the interpreter reads operands in place and decodes nothing.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        #[repr(u8)]
        pub enum Instruction {
            $($(#[doc = $help])+ $name { $($field: role::$role),* },)*
        }

        impl Instruction {
            pub fn name(&self) -> &'static str {
                match self { $(Self::$name { .. } => stringify!($name),)* }
            }

            pub fn help(&self) -> &'static str {
                match self { $(Self::$name { .. } => concat!($($help),+).trim_ascii(),)* }
            }

            #[inline]
            pub fn for_each_operand(&self, visit: &mut dyn FnMut(Operand)) {
                match *self { $(Self::$name { $($field),* } => { $(visit(operand!($role $field));)* })* }
            }

            /// Where the instruction may jump.
            #[inline]
            pub fn target_mut(&mut self) -> Option<&mut Offset> {
                match self { $(Self::$name { $($field),* } => None$(.or(select!(target $role $field)))*,)* }
            }

            pub(crate) fn slot_mut(&mut self) -> Option<(SlotKind, &mut FeedbackSlot)> {
                match self { $(Self::$name { $($field),* } => None$(.or(select!(slot $role $field)))*,)* }
            }
        }
    };
}

instructions! {
    /// Copies a register.
    Move { dst: Out, src: In }
    /// Loads `undefined`.
    LoadUndefined { dst: Out }
    /// Loads `null`.
    LoadNull { dst: Out }
    /// Loads the hole: the mark of a variable before its declaration, and of a gap in an array literal.
    LoadHole { dst: Out }
    /// Loads `true` or `false`.
    LoadBoolean { value: Flag, dst: Out }
    /// Loads a small integer.
    LoadSmi { dst: Out, value: Int }
    /// Loads a number, string, BigInt, well-known symbol or template object from the constant pool.
    LoadConstant { dst: Out, constant: Constant }

    /// Reads a global variable. Inside `typeof`, a missing one is `undefined` and no error.
    LoadGlobal { inside_typeof: Flag, dst: Out, name: Constant, slot: Global }
    /// Assigns to a global variable.
    StoreGlobal { strict: Flag, value: In, name: Constant, slot: Global }
    /// Gives a script's top-level `let`, `const` or `class` its first value.
    InitializeGlobal { value: In, name: Constant }
    /// Loads one of the engine's own functions, which programs cannot see or replace.
    LoadInternal { dst: Out, name: Constant, slot: Global }

    /// Makes a context for variables that closures capture. Each starts as the hole.
    CreateContext { dst: Out, parent: In, length: Index }
    /// Copies a context, so that each turn of a loop has its own variables.
    CloneContext { dst: Out, context: In }
    /// Reads a captured variable, `depth` contexts up the chain. An `immutable` one never changes again once it holds
    /// something other than the hole or `undefined`.
    LoadContextSlot { immutable: Flag, dst: Out, context: In, depth: Count, index: Index }
    /// Writes a captured variable, `depth` contexts up the chain.
    StoreContextSlot { value: In, context: In, depth: Count, index: Index }
    /// Throws a ReferenceError if the variable is still the hole. The name `this` means that `super()` was not called.
    ThrowIfHole { value: In, name: Constant }

    /// `lhs + rhs`
    Add { dst: Out, lhs: In, rhs: In, slot: Types }
    /// `lhs - rhs`
    Sub { dst: Out, lhs: In, rhs: In, slot: Types }
    /// `lhs * rhs`
    Mul { dst: Out, lhs: In, rhs: In, slot: Types }
    /// `lhs / rhs`
    Div { dst: Out, lhs: In, rhs: In, slot: Types }
    /// `lhs % rhs`
    Mod { dst: Out, lhs: In, rhs: In, slot: Types }
    /// `lhs ** rhs`
    Exp { dst: Out, lhs: In, rhs: In, slot: Types }
    /// `lhs & rhs`
    BitwiseAnd { dst: Out, lhs: In, rhs: In, slot: Types }
    /// `lhs | rhs`
    BitwiseOr { dst: Out, lhs: In, rhs: In, slot: Types }
    /// `lhs ^ rhs`
    BitwiseXor { dst: Out, lhs: In, rhs: In, slot: Types }
    /// `lhs << rhs`
    ShiftLeft { dst: Out, lhs: In, rhs: In, slot: Types }
    /// `lhs >> rhs`
    ShiftRight { dst: Out, lhs: In, rhs: In, slot: Types }
    /// `lhs >>> rhs`
    ShiftRightLogical { dst: Out, lhs: In, rhs: In, slot: Types }
    /// `lhs + rhs`, for a constant small integer.
    AddSmi { dst: Out, lhs: In, rhs: Int, slot: Types }
    /// `lhs - rhs`, for a constant small integer.
    SubSmi { dst: Out, lhs: In, rhs: Int, slot: Types }
    /// `lhs * rhs`, for a constant small integer.
    MulSmi { dst: Out, lhs: In, rhs: Int, slot: Types }
    /// `lhs & rhs`, for a constant small integer.
    BitwiseAndSmi { dst: Out, lhs: In, rhs: Int, slot: Types }
    /// `lhs | rhs`, for a constant small integer.
    BitwiseOrSmi { dst: Out, lhs: In, rhs: Int, slot: Types }
    /// `lhs << rhs`, for a constant small integer.
    ShiftLeftSmi { dst: Out, lhs: In, rhs: Int, slot: Types }
    /// `lhs >> rhs`, for a constant small integer.
    ShiftRightSmi { dst: Out, lhs: In, rhs: Int, slot: Types }
    /// `lhs >>> rhs`, for a constant small integer.
    ShiftRightLogicalSmi { dst: Out, lhs: In, rhs: Int, slot: Types }

    /// Converts to a number or BigInt and adds one.
    Inc { dst: Out, src: In, slot: Types }
    /// Converts to a number or BigInt and subtracts one.
    Dec { dst: Out, src: In, slot: Types }
    /// `-src`
    Negate { dst: Out, src: In, slot: Types }
    /// `~src`
    BitwiseNot { dst: Out, src: In, slot: Types }
    /// `+src`
    ToNumber { dst: Out, src: In, slot: Types }
    /// Converts to a number or BigInt: the value of `src++`.
    ToNumeric { dst: Out, src: In, slot: Types }
    /// Converts to a string, as a template literal does.
    ToString { dst: Out, src: In, slot: Types }
    /// Converts an object to a string or symbol, so that using it twice as a key converts it once. Primitives pass.
    ToPropertyKey { dst: Out, src: In }
    /// Gives a sloppy function its `this`: the global object for `undefined` and `null`, a wrapper for a primitive.
    CoerceThis { dst: Out, src: In }
    /// `!src`
    LogicalNot { dst: Out, src: In }
    /// `typeof src`
    TypeOf { dst: Out, src: In }

    /// `lhs == rhs`
    TestEqual { dst: Out, lhs: In, rhs: In, slot: Types }
    /// `lhs === rhs`
    TestStrictEqual { dst: Out, lhs: In, rhs: In, slot: Types }
    /// `lhs < rhs`
    TestLess { dst: Out, lhs: In, rhs: In, slot: Types }
    /// `lhs <= rhs`
    TestLessOrEqual { dst: Out, lhs: In, rhs: In, slot: Types }
    /// `lhs > rhs`
    TestGreater { dst: Out, lhs: In, rhs: In, slot: Types }
    /// `lhs >= rhs`
    TestGreaterOrEqual { dst: Out, lhs: In, rhs: In, slot: Types }
    /// `value instanceof constructor`. The slot records the constructor as a call records its target.
    TestInstanceOf { dst: Out, value: In, constructor: In, slot: Call }
    /// `key in object`, also for a private name.
    TestIn { dst: Out, key: In, object: In, slot: Property }

    /// Jumps forward.
    Jump { target: Target }
    /// Jumps back to the start of a loop. It is the only backward jump, and each loop has exactly one, at its end.
    /// Loops nest, and are entered only through their first instruction.
    JumpLoop { target: Target }
    /// Jumps if the value's truthiness equals `when`.
    JumpIfTruthy { when: Flag, value: In, target: Target }
    /// Jumps if `value === undefined` equals `when`.
    JumpIfUndefined { when: Flag, value: In, target: Target }
    /// Jumps if `value === null` equals `when`.
    JumpIfNull { when: Flag, value: In, target: Target }
    /// Jumps if `value == null` equals `when`.
    JumpIfNullish { when: Flag, value: In, target: Target }
    /// Jumps if "the value is the hole" equals `when`.
    JumpIfHole { when: Flag, value: In, target: Target }
    /// Jumps if "the value is an object or function" equals `when`.
    JumpIfObject { when: Flag, value: In, target: Target }
    /// Jumps if "`typeof value` is this entry of `TypeName::ALL`" equals `when`.
    JumpIfTypeOf { when: Flag, value: In, type_name: Count, target: Target }
    /// Jumps if `lhs == rhs` equals `when`.
    JumpIfEqual { when: Flag, lhs: In, rhs: In, target: Target, slot: Types }
    /// Jumps if `lhs === rhs` equals `when`.
    JumpIfStrictEqual { when: Flag, lhs: In, rhs: In, target: Target, slot: Types }
    /// Jumps if `lhs < rhs` equals `when`.
    JumpIfLess { when: Flag, lhs: In, rhs: In, target: Target, slot: Types }
    /// Jumps if `lhs <= rhs` equals `when`.
    JumpIfLessOrEqual { when: Flag, lhs: In, rhs: In, target: Target, slot: Types }
    /// Jumps if `lhs > rhs` equals `when`.
    JumpIfGreater { when: Flag, lhs: In, rhs: In, target: Target, slot: Types }
    /// Jumps if `lhs >= rhs` equals `when`.
    JumpIfGreaterOrEqual { when: Flag, lhs: In, rhs: In, target: Target, slot: Types }
    /// Jumps if `lhs === rhs` equals `when`, for a constant small integer.
    JumpIfStrictEqualSmi { when: Flag, lhs: In, rhs: Int, target: Target, slot: Types }
    /// Jumps if "the value is an array whose iteration nobody has customized" equals `when`. Such an array is walked
    /// by index, with no iterator.
    JumpIfPlainArray { when: Flag, value: In, target: Target, slot: Property }
    /// Jumps through one of the function's jump tables if the value is a number with an entry there.
    Switch { value: In, table: Index }

    /// `object.name`, where the name is a string that is no array index, or a well-known symbol.
    GetNamedProperty { dst: Out, object: In, name: Constant, slot: Property }
    /// `object.name = value`
    SetNamedProperty { strict: Flag, object: In, value: In, name: Constant, slot: Property }
    /// Creates an own property, as a literal or a class field does, ignoring setters.
    DefineNamedProperty { object: In, value: In, name: Constant, slot: Property }
    /// `object[key]`. A private name as the key reads an own field, and throws if that is missing.
    GetKeyedProperty { dst: Out, object: In, key: In, slot: Property }
    /// `object[key] = value`. A private name as the key writes an own field, and throws if that is missing.
    SetKeyedProperty { strict: Flag, object: In, key: In, value: In, slot: Property }
    /// Creates an own property with a computed key. A private name as the key throws if the field exists.
    DefineKeyedProperty { object: In, key: In, value: In, slot: Property }
    /// `super.name`: looks the name up from `object`, but calls a getter on `receiver`.
    GetSuperProperty { dst: Out, object: In, receiver: In, name: Constant, slot: Property }
    /// `delete object[key]`
    DeleteProperty { strict: Flag, dst: Out, object: In, key: In }
    /// Reads an ordinary object's prototype, which is where `super` starts.
    GetPrototype { dst: Out, object: In }

    /// Makes an object from a list of constant keys and their values.
    CreateObjectLiteral { dst: Out, values: List, keys: Constant, slot: Literal }
    /// Makes an array from registers, any of which may hold the hole.
    CreateArrayLiteral { dst: Out, values: List, slot: Literal }
    /// Makes an array from a list of constants.
    CreateConstantArray { dst: Out, values: Constant, slot: Literal }
    /// Adds a value, or the hole, to the end of an array literal that is being built.
    AppendElement { array: In, value: In }
    /// Makes a function that closes over a context.
    CreateClosure { dst: Out, context: In, function: Constant }
    /// Makes `arguments`, with no aliasing of parameters. This and `CreateRestParameter` stand at the very start of a
    /// function, before any jump, call or write to a parameter.
    CreateArguments { strict: Flag, dst: Out }
    /// Makes an array of the arguments from index `first` on.
    CreateRestParameter { dst: Out, first: Count }

    /// Calls a function with a receiver.
    CallProperty { dst: Out, callee: In, receiver: In, arguments: List, slot: Call }
    /// Calls a function with `this` undefined.
    CallUndefinedReceiver { dst: Out, callee: In, arguments: List, slot: Call }
    /// Calls a function with the elements of a plain array as its arguments.
    CallWithSpread { dst: Out, callee: In, receiver: In, array: In, slot: Call }
    /// `new callee(...)` or `super(...)`. For a base constructor this makes `this`, and yields it unless the
    /// constructor returns an object. A derived constructor checks its own result.
    Construct { dst: Out, callee: In, new_target: In, arguments: List, slot: Call }
    /// Constructs with the elements of a plain array as the arguments.
    ConstructWithSpread { dst: Out, callee: In, new_target: In, array: In, slot: Call }
    /// Returns a value to the caller, or to whoever resumed the coroutine.
    Return { value: In }
    /// Throws a value.
    Throw { value: In }

    /// Lists the keys that `for-in` will visit: none for `undefined` and `null`.
    ForInPrepare { dst: Out, object: In }
    /// Yields the next key at or after `index` that the object still has and moves `index` past it, or yields
    /// `undefined` at the end.
    ForInNext { dst: Out, object: In, keys: In, index: InOut }

    /// Makes the place where a generator or async function keeps its registers while it is suspended.
    CreateCoroutine { dst: Out }
    /// Saves the registers in the coroutine and returns `value`. When the coroutine is resumed, execution goes on
    /// from here with the two values that `Resume` passed.
    Suspend { received: Out, mode: Out, coroutine: In, value: In }
    /// Continues a suspended coroutine, and yields what it next suspends with or returns.
    Resume { dst: Out, coroutine: In, value: In, mode: In }
}

const _: () = assert!(size_of::<Instruction>() == 16);

impl Instruction {
    #[inline]
    pub fn target(mut self) -> Option<Offset> {
        self.target_mut().copied()
    }

    pub fn slot(mut self) -> Option<(SlotKind, FeedbackSlot)> {
        self.slot_mut().map(|(kind, slot)| (kind, *slot))
    }

    /// The last register that the instruction writes, which for a call or a load is its result.
    pub fn result(&self) -> Option<Register> {
        let mut result = None;
        self.for_each_operand(&mut |operand| {
            if let Operand::Write(register) = operand {
                result = Some(register);
            }
        });
        result
    }

    /// Whether execution can go on with the next instruction.
    #[inline]
    pub fn falls_through(&self) -> bool {
        !matches!(self, Self::Jump { .. } | Self::JumpLoop { .. } | Self::Return { .. } | Self::Throw { .. })
    }
}
