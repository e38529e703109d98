//! The engine's functions that generated code calls for whatever is too big to write inline.

use crate::Type;

/// What a helper may do, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HelperClass {
    /// Its result depends on its arguments alone.
    Pure,
    /// It looks at the heap.
    Reads,
    /// It makes cells. Like inline allocation, it may ask for a collection but never runs one.
    Allocates,
    /// It changes state that generated code never reads.
    Internal,
    /// It gives an object larger storage.
    Grows,
    /// It reads and writes anything, but breaks no assumption.
    Writes,
    /// It changes an object's shape in a way that programs cannot see, and may break assumptions.
    Reshapes,
    /// It may run any JavaScript.
    Runs,
}

impl HelperClass {
    pub fn takes_vm(self) -> bool {
        self != HelperClass::Pure
    }

    /// Such a helper takes the stack pointer after the vm, and returns a value or `Value::THROWN`.
    pub fn is_safepoint(self) -> bool {
        matches!(self, HelperClass::Reshapes | HelperClass::Runs)
    }
}

impl Helper {
    /// Whether `--profile` puts its time down to the running instruction.
    pub fn is_timed(self) -> bool {
        !matches!(self.class(), HelperClass::Pure | HelperClass::Internal)
            && !matches!(self, Helper::Poll | Helper::Deoptimize | Helper::FinishFrame | Helper::Resume)
    }
}

macro_rules! helpers {
    ($($(#[$doc:meta])* $class:ident $name:ident($($parameter:ident),*) $(-> $result:ident)?;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Helper { $($(#[$doc])* $name,)* }

        impl Helper {
            pub fn name(self) -> &'static str {
                match self { $(Helper::$name => stringify!($name),)* }
            }

            pub fn class(self) -> HelperClass {
                match self { $(Helper::$name => HelperClass::$class,)* }
            }

            pub fn parameters(self) -> &'static [Type] {
                match self { $(Helper::$name => &[$(Type::$parameter),*],)* }
            }

            pub fn result(self) -> Option<Type> {
                match self { $(Helper::$name => None$(.or(Some(Type::$result)))?,)* }
            }
        }
    };
}

// A `RAW` after the operands of a generic operation is the address of its feedback slot.
helpers! {
    Pure ToInt32(NUMBER) -> INT32;
    Pure ToBoolean(ANY) -> BOOLEAN;
    Pure Remainder(NUMBER, NUMBER) -> NUMBER;
    Pure Exponentiate(NUMBER, NUMBER) -> NUMBER;
    Pure Sin(NUMBER) -> NUMBER;
    Pure Cos(NUMBER) -> NUMBER;
    Pure Exp(NUMBER) -> NUMBER;
    Pure Log(NUMBER) -> NUMBER;
    Pure Atan2(NUMBER, NUMBER) -> NUMBER;
    /// The value as an int32, or the second argument if it is none.
    Pure SwitchKey(ANY, INT32) -> INT32;
    Pure Remember(RAW);

    Reads StrictEqual(ANY, ANY) -> BOOLEAN;
    Reads StringsEqual(STRING, STRING) -> BOOLEAN;
    /// Below, at or above zero.
    Reads CompareStrings(STRING, STRING) -> INT32;
    Reads TypeOf(ANY) -> STRING;
    Reads IsPlainArray(ANY) -> BOOLEAN;

    /// Takes a size class, and returns a cell.
    Allocates Refill(INT32) -> RAW;
    /// Returns the characters.
    Allocates Flatten(STRING) -> RAW;
    /// `undefined` if the string would be too long.
    Allocates Concatenate(STRING, STRING) -> PRESENT;
    Allocates NumberToString(PRESENT) -> STRING;
    Allocates CharacterString(INT32) -> STRING;
    Allocates CoerceThis(ANY) -> OBJECT;
    Allocates NewContext(INTERNAL, INT32) -> INTERNAL;
    Allocates CloneContext(INTERNAL) -> INTERNAL;
    Allocates NewCoroutine(INT32) -> INTERNAL;
    /// Takes an array site and a length.
    Allocates NewArray(INTERNAL, INT32) -> OBJECT;
    /// Takes whether it is strict, the frame and the count.
    Allocates NewArguments(BOOLEAN, RAW, INT32) -> OBJECT;
    /// Takes the first index, the frame and the count.
    Allocates NewRest(INT32, RAW, INT32) -> OBJECT;

    /// Counts towards `--deopt-every-n-times`, and says whether to go on.
    Internal PassesStress() -> BOOLEAN;
    Internal Random() -> DOUBLE;
    /// These five are for `--profile`. This one takes the running instruction's operands.
    Internal Observe(ANY, ANY);
    /// Takes a frame of baseline code.
    Internal ObserveFrame(RAW);
    Internal Tick();
    /// These two go around each helper that [is timed](Helper::is_timed).
    Internal BeginTiming();
    Internal EndTiming();

    /// Makes room for this many elements, unless that would do more than allocate.
    Grows GrowElements(OBJECT, INT32) -> BOOLEAN;
    /// Makes room for the slot with this index, keeping those before it.
    Grows GrowSlots(OBJECT, INT32);

    /// Takes a built-in, `this` and three arguments. Returns the hole if the built-in has to be called after all.
    Writes Shortcut(OBJECT, ANY, ANY, ANY, ANY) -> ANY;

    Reshapes Migrate(ANY) -> ANY;
    Reshapes WidenElements(OBJECT, INT32) -> ANY;

    Runs Poll() -> ANY;
    /// For baseline code: has the interpreter run the instruction at this address in the newest frame.
    Runs Step(RAW) -> INT32;
    /// For baseline code: takes whether it is strict, and makes the `arguments` of the newest frame.
    Runs FrameArguments(BOOLEAN) -> ANY;
    /// For baseline code, whose registers are in memory. These four end in the address and the count of some values.
    /// Before them come the callee and `this`, the closure and `new.target`, or a function info and an offset.
    Runs CallWithList(OBJECT, ANY, RAW, INT32) -> ANY;
    Runs CallBuiltinWithList(OBJECT, ANY, RAW, INT32) -> ANY;
    Runs ConstructWithList(OBJECT, OBJECT, RAW, INT32) -> ANY;
    Runs LiteralFromList(INTERNAL, INT32, RAW, INT32) -> ANY;
    Runs InstanceOf(ANY, ANY) -> ANY;
    /// Takes what a baseline body returned instead of a result, and has the interpreter finish and pop its frame.
    Runs FinishFrame(ANY) -> ANY;
    /// Takes the code, the exit and its two operands, and runs the rest of the call in the interpreter.
    Runs Deoptimize(RAW, INT32, ANY, ANY) -> ANY;
    /// These three take a frame in memory and its count of arguments.
    Runs CallBuiltin(RAW, INT32) -> ANY;
    Runs Construct(RAW, INT32) -> ANY;
    /// The frame has a function info and the offset of a literal in place of the callee and `this`.
    Runs NewLiteral(RAW, INT32) -> ANY;
    /// Rethrows what no program may catch.
    Runs Catch() -> ANY;
    /// `Function.prototype.apply`, given the function, `this` and the list.
    Runs Apply(ANY, ANY, ANY) -> ANY;
    /// Takes the coroutine, the value and the mode.
    Runs Resume(INTERNAL, ANY, ANY) -> ANY;
    Runs Throw(ANY) -> ANY;
    Runs ThrowNotCallable(ANY) -> ANY;
    /// These three take the operator last.
    Runs Binary(ANY, ANY, RAW, INT32) -> ANY;
    Runs Unary(ANY, RAW, INT32) -> ANY;
    Runs Compare(ANY, ANY, RAW, INT32) -> ANY;
    /// Takes the object and the name.
    Runs GetNamed(ANY, RAW, RAW) -> ANY;
    /// Takes the object, the name, the value, and last whether the code is strict.
    Runs SetNamed(ANY, RAW, ANY, RAW, BOOLEAN) -> ANY;
    Runs GetKeyed(ANY, ANY, RAW) -> ANY;
    Runs SetKeyed(ANY, ANY, ANY, RAW, BOOLEAN) -> ANY;
    /// Runs one instruction as the interpreter would, given its function info, its offset and the registers that it
    /// reads. Returns what it writes.
    Runs Execute(INTERNAL, INT32, ANY, ANY, ANY) -> ANY;
}
