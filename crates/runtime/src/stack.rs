//! The two stacks of a running program, and walking them.
//!
//! Interpreted frames lie one after another in the *register stack*, and calling between them uses none of the host's
//! stack. Everything that does use the host's stack (optimized code, built-ins, the interpreter's own loop) also leaves
//! a record on the *shadow stack*, as large as the host frame that it stands for. Wasm can neither inspect its own
//! stack nor survive overflowing it, so the shadow stack is both how frames are found and how their room is counted.
//!
//! ```text
//! shadow stack (grows down)                register stack (grows up)
//!   activation  ------------------------>    main, outer        interpreted
//!   compiled frame: hot
//!   native: JSON.stringify
//!   activation  ------------------------>    toJSON, helper     interpreted
//! ```
//!
//! A built-in that calls back into the program takes 2 to 3 KB a level, so one host stack holds under 200 of those.
//! [`Vm::nested`] therefore continues on a new host stack when the current one is low. The shadow stack runs on unbroken.

use crate::{Args, Code, Info, Object, Position, Result, Thrown, Trace, Vm};
use bytecode::{Instruction, Offset, Register};
use heap::{Heap, Tracer};
use layout::{Address, Value};
use std::cell::Cell;
use std::ops::ControlFlow;

/// Room for some 30,000 ordinary frames, which is more than V8 has.
const REGISTER_STACK_BYTES: u32 = 4 << 20;
/// A Chromium worker has about 500 KB. The rest is for parsing, compiling and deoptimizing at the deepest point.
const HOST_STACK_BYTES: u32 = 380 << 10;
/// A host stack is left with this much to spare, for the recursion in Rust that cannot move to another.
const SPARE_BYTES: u32 = 128 << 10;
/// All host stacks together. Some 3,000 levels of `toJSON` fit, which is about what V8 allows.
const SHADOW_STACK_BYTES: u32 = 8 << 20;
/// Past this much, calls continue in the interpreter, which leaves the rest for built-ins that call back.
const COMPILED_STACK_BYTES: u32 = 200 << 10;

/// The first word of a shadow record. Any higher value is a call site in a compiled frame.
pub mod record_tag {
    pub const PADDING: u32 = 0;
    pub const NATIVE: u32 = 1;
    pub const ACTIVATION: u32 = 2;
}

/// After its tag, each of the runtime's own records has its size, and then perhaps a pointer.
const RECORD_SIZE: u32 = 4;
const RECORD_PAYLOAD: u32 = 8;

/// The host stack that each kind of step takes, as measured under both of V8's wasm compilers.
pub mod stack_cost {
    /// An entry and its body.
    pub const BASELINE_CALL: u32 = 160;
    /// Rust between two compiled frames.
    pub const ADAPTER: u32 = 192;
    pub const NATIVE_CALL: u32 = 320;
    /// A level of recursion in Rust.
    pub const RUST: u32 = 512;
    /// The operation in Rust that calls back into JavaScript.
    pub const REENTRY: u32 = 1280;
    /// The operation in Rust that calls a built-in, a bound function or a proxy.
    pub const RELAY: u32 = 896;
    pub const ACTIVATION: u32 = 768;
}

/// The header of an interpreted frame. Its registers follow, and then any arguments beyond the declared parameters.
#[repr(C, align(8))]
pub struct Frame {
    /// The frame below in the register stack. Null only in the bare header at the bottom.
    pub caller: *mut Frame,
    /// Just past the frame's last value.
    pub end: *mut Value,
    /// The running instruction. The interpreter stores it before anything that can look.
    pub pc: *const Instruction,
    pub code: *const Code,
    pub info: Info,
    pub argument_count: u32,
    /// The caller's register for the result.
    pub result: Register,
    pub link: Link,
    /// Set while optimized code, entered from a loop, runs in this frame's place.
    pub is_replaced: bool,
}

/// What happens when a frame returns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Link {
    /// The result goes to the caller's register.
    Call,
    /// Likewise, but `this` takes the place of a result that is no object.
    Construct,
    /// The result is dropped.
    Setter,
    /// The activation ends, and the result goes to Rust.
    Entry,
}

impl Frame {
    #[inline(always)]
    pub fn first_register(frame: *mut Frame) -> *mut Value {
        frame.wrapping_add(1).cast()
    }

    pub fn offset(&self) -> Offset {
        // SAFETY: the frame's function keeps its code alive, and `pc` points into that.
        Offset(unsafe { self.pc.offset_from_unsigned((*self.code).instructions) } as u32)
    }

    /// The registers, and then the extra arguments.
    pub fn values(&self) -> &[Value] {
        let start = self.end.with_addr(std::ptr::from_ref(self).addr() + size_of::<Frame>());
        // SAFETY: the interpreter initializes everything up to `end` before it links the frame.
        unsafe { std::slice::from_raw_parts(start, self.end.offset_from_unsigned(start)) }
    }
}

pub struct Stack {
    /// The newest shadow record. A helper called by generated code sets it from its `sp` argument.
    pub pointer: Cell<Address>,
    /// The newest interpreted frame. The oldest is a bare header, so that there always is one to put the next after.
    pub frame: Cell<*mut Frame>,
    pub registers_start: *mut Value,
    pub registers_end: *mut Value,
    shadow_top: Address,
    /// The lowest record that the current host stack has room for.
    limit: Cell<Address>,
}

impl Stack {
    /// Whether generated code may be entered at this depth.
    #[inline(always)]
    pub fn has_room_for_code(&self) -> bool {
        self.pointer.get() >= self.soft_limit()
    }

    /// What baseline code needs to know to work in, and to make, the interpreter's frames. In wasm only.
    pub fn frame_layout(&self) -> contract::FrameLayout {
        use std::mem::offset_of;
        const _: () = assert!(offset_of!(Frame, link) == offset_of!(Frame, result) + 2);
        contract::FrameLayout {
            caller: offset_of!(Frame, caller) as u32,
            end: offset_of!(Frame, end) as u32,
            pc: offset_of!(Frame, pc) as u32,
            code: offset_of!(Frame, code) as u32,
            info: offset_of!(Frame, info) as u32,
            entry_flags: (offset_of!(Frame, result) as u32, (Link::Entry as u32) << 16),
            registers: size_of::<Frame>() as u32,
            newest_frame: Address(self.frame.as_ptr().expose_provenance() as u32),
            registers_end: Address(self.registers_end.addr() as u32),
            record_tag: record_tag::ACTIVATION,
            record_payload: RECORD_PAYLOAD,
            record_size: stack_cost::BASELINE_CALL,
        }
    }

    pub(crate) fn new(heap: &Heap) -> Stack {
        let registers = heap.allocate_fixed(REGISTER_STACK_BYTES);
        let shadow_top = heap.allocate_fixed(SHADOW_STACK_BYTES).offset(SHADOW_STACK_BYTES);
        let bottom: *mut Frame = registers.pointer();
        let header = Frame {
            caller: std::ptr::null_mut(),
            end: Frame::first_register(bottom),
            pc: std::ptr::null(),
            code: std::ptr::null(),
            info: Info::dangling(),
            argument_count: 0,
            result: Register::CALLEE,
            link: Link::Entry,
            is_replaced: true,
        };
        // SAFETY: it is the start of the register stack.
        unsafe { bottom.write(header) };
        Stack {
            pointer: shadow_top.into(),
            frame: bottom.into(),
            registers_start: registers.pointer(),
            registers_end: registers.offset(REGISTER_STACK_BYTES).pointer(),
            shadow_top,
            limit: shadow_top.back(HOST_STACK_BYTES).into(),
        }
    }

    /// The lowest stack pointer at which generated code is entered.
    #[inline(always)]
    pub fn soft_limit(&self) -> Address {
        self.shadow_top.back(COMPILED_STACK_BYTES)
    }
}

/// The stack pointer for generated code that an adapter calls. The caller has checked that there is room for code.
#[inline(always)]
pub fn below_adapter(pointer: Address) -> Address {
    let record = pointer.back(stack_cost::ADAPTER);
    // SAFETY: far more than this lies between the limit for code and the stack's end.
    unsafe { record.write(0, [record_tag::PADDING, stack_cost::ADAPTER]) };
    record
}

/// Pops a shadow record when it is dropped.
#[must_use]
pub struct Depth<'a> {
    stack: &'a Stack,
    previous: Address,
}

impl Drop for Depth<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        self.stack.pointer.set(self.previous);
    }
}

/// One call in progress.
#[derive(Clone, Copy)]
pub struct CallInfo {
    /// Absent if optimized code inlined the call and did not keep the closure.
    pub callee: Option<Object>,
    /// `undefined` if it is not known.
    pub this: Value,
    pub is_construct: bool,
    /// Absent for a built-in written in Rust.
    pub site: Option<(Info, Offset)>,
}

impl Vm {
    #[inline(always)]
    fn push_record(&self, tag: u32, size: u32, payload: *const ()) -> Result<Depth<'_>> {
        let previous = self.stack.pointer.get();
        let record = previous.back(size);
        if record < self.stack.limit.get() {
            return Err(self.stack_overflow());
        }
        // SAFETY: the record lies within the shadow stack.
        unsafe {
            record.write(0, [tag, size]);
            record.offset(RECORD_PAYLOAD).pointer::<*const ()>().write_unaligned(payload);
        }
        self.stack.pointer.set(record);
        Ok(Depth { stack: &self.stack, previous })
    }

    /// Rust code that recurses as deep as the program's data asks holds one of these at each level.
    #[inline]
    pub fn descend(&self) -> Result<Depth<'_>> {
        self.use_host_stack(stack_cost::RUST)
    }

    /// Runs a step of a recursion that takes this many bytes of the host's stack, on a new stack if need be.
    #[inline(always)]
    pub fn nested<T>(&self, bytes: u32, step: impl FnOnce() -> Result<T>) -> Result<T> {
        let _depth = self.use_host_stack(bytes)?;
        if self.stack.pointer.get() >= self.stack.limit.get().offset(SPARE_BYTES) {
            return step();
        }
        // Asking takes frames of its own, which stay on this stack if there is no other.
        let _asking = self.use_host_stack(stack_cost::RUST)?;
        self.with_new_stack(step)
    }

    /// Runs work that may need a whole host stack, as parsing does.
    #[inline(always)]
    pub fn with_new_stack<T>(&self, work: impl FnOnce() -> T) -> T {
        let (mut work, mut result) = (Some(work), None);
        self.on_new_stack(&mut || result = work.take().map(|work| work()));
        result.expect("the work has run")
    }

    /// Runs the task once: on the current stack if there is no other.
    #[cold]
    fn on_new_stack(&self, task: &mut dyn FnMut()) {
        struct Errand<'a> {
            task: &'a mut dyn FnMut(),
            is_done: &'a Cell<bool>,
        }
        extern "C" fn run(errand: &mut Errand) {
            (errand.task)();
            errand.is_done.set(true);
        }
        let (stack, is_done) = (&self.stack, Cell::new(false));
        let mut errand = Errand { task, is_done: &is_done };
        let has_room = stack.shadow_top.0 - stack.pointer.get().0 + HOST_STACK_BYTES <= SHADOW_STACK_BYTES;
        if let Some(host) = self.host.wasm().filter(|_| has_room) {
            let limit = stack.limit.replace(stack.pointer.get().back(HOST_STACK_BYTES));
            let argument = (&raw mut errand).expose_provenance();
            host.call_on_new_stack((run as *const ()).addr() as u32, argument as u32, &is_done);
            stack.limit.set(limit);
        }
        if !is_done.get() {
            run(&mut errand);
        }
    }

    /// Counts this many bytes of the host's stack as used.
    #[inline(always)]
    pub fn use_host_stack(&self, bytes: u32) -> Result<Depth<'_>> {
        self.push_record(record_tag::PADDING, bytes, std::ptr::null())
    }

    #[inline(always)]
    pub(crate) fn enter_native(&self, args: &Args) -> Result<Depth<'_>> {
        self.push_record(record_tag::NATIVE, stack_cost::NATIVE_CALL, std::ptr::from_ref(args).cast())
    }

    /// Starts a run of the interpreter, which owns the frames that are pushed from now on.
    #[inline]
    pub fn enter_activation(&self) -> Result<Depth<'_>> {
        self.push_record(record_tag::ACTIVATION, stack_cost::ACTIVATION, self.stack.frame.get().cast())
    }

    #[cold]
    pub fn stack_overflow(&self) -> Thrown {
        self.range_error("Maximum call stack size exceeded")
    }

    /// Visits the calls in progress, the innermost first.
    pub fn walk_stack(&self, visit: &mut dyn FnMut(CallInfo) -> ControlFlow<()>) -> ControlFlow<()> {
        let (mut record, mut frame) = (self.stack.pointer.get(), self.stack.frame.get());
        while record < self.stack.shadow_top {
            // SAFETY: records tile the shadow stack, and what they point at outlives them.
            unsafe {
                let payload = || record.offset(RECORD_PAYLOAD).pointer::<*mut ()>().read_unaligned();
                match record.read(0) {
                    record_tag::PADDING => {}
                    record_tag::NATIVE => {
                        let Args { callee, this, new_target, .. } = *payload().cast();
                        visit(CallInfo {
                            callee: Some(callee),
                            this,
                            is_construct: new_target.is_object(),
                            site: None,
                        })?;
                    }
                    record_tag::ACTIVATION => {
                        while frame != payload().cast() {
                            if !(*frame).is_replaced {
                                visit(describe(&*frame))?;
                            }
                            frame = (*frame).caller;
                        }
                    }
                    _ => {
                        let jit = self.jit().expect("a compiled frame has a compiler");
                        record = record.offset(jit.describe_frame(self, record, visit)?);
                        continue;
                    }
                }
                record = record.offset(record.read(RECORD_SIZE));
            }
        }
        ControlFlow::Continue(())
    }

    fn find_call<T>(&self, pick: impl Fn(CallInfo) -> Option<T>) -> Option<T> {
        let mut found = None;
        _ = self.walk_stack(&mut |call| {
            found = pick(call);
            if found.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        found
    }

    /// The innermost running instruction, which may be in a built-in written in JavaScript.
    pub fn current_site(&self) -> Option<(Info, Offset)> {
        self.find_call(|call| call.site)
    }

    /// The innermost running place in the user's own source.
    pub fn current_position(&self) -> Option<Position> {
        self.find_call(|call| call.site.and_then(|(info, offset)| info.position(offset)))
    }

    pub(crate) fn trace_stacks(&self, tracer: &mut Tracer) {
        let (mut record, mut frame) = (self.stack.pointer.get(), self.stack.frame.get());
        // SAFETY: as in `walk_stack`.
        unsafe {
            while let Some(current) = frame.as_ref().filter(|current| !current.caller.is_null()) {
                current.info.trace(tracer);
                tracer.mark_values(current.values());
                frame = current.caller;
            }
            while record < self.stack.shadow_top {
                let jit = self.jit().filter(|_| record.read::<u32>(0) > record_tag::ACTIVATION);
                record =
                    record.offset(jit.map_or(record.read(RECORD_SIZE), |jit| jit.trace_frame(self, record, tracer)));
            }
        }
    }
}

fn describe(frame: &Frame) -> CallInfo {
    let register = |register: Register| frame.values()[register.index()];
    CallInfo {
        callee: crate::ValueExt::as_object(register(Register::CALLEE)),
        this: register(Register::THIS).hole_to_undefined(),
        is_construct: register(Register::NEW_TARGET).is_object(),
        site: Some((frame.info, frame.offset())),
    }
}
