//! Guards' ways out, and the recipes that go with them.

use super::Lowering;
use crate::ir::{NodeId, StateId};
use contract::{CellRecipe, Exit, Expectation, Format, FrameRecipe, Helper, Reason, Recipe, Source, Type};
use emit::ValType::{I32, I64};
use emit::{Assembler, BlockType, Label, at};
use rustc_hash::FxHashMap;

/// The frame states that guards exit to, each with one block that all its guards share.
#[derive(Default)]
pub struct States {
    order: Vec<StateId>,
    indices: FxHashMap<StateId, u32>,
}

impl Lowering<'_> {
    /// `[whether the guard failed] -> []`. The operands tell the log what went wrong.
    pub(super) fn exit_if(&mut self, guard: NodeId, reason: Reason, expectation: Expectation, operands: &[NodeId]) {
        let node = &self.graph[guard];
        let (state, states) = (node.state.expect("a guard has a state"), &mut self.exit_states);
        let recipe = *states.indices.entry(state).or_insert_with(|| {
            states.order.push(state);
            states.order.len() as u32 - 1
        });
        self.asm.if_unlikely();
        self.asm.op().i32_const(self.exits.len() as i32);
        for index in 0..2 {
            match operands.get(index) {
                Some(&operand) if self.graph[operand].ty.format() == Format::Float => {
                    self.push(operand, Format::Float);
                    self.asm.convert(Type::DOUBLE, Format::Boxed);
                }
                Some(&operand) => self.push(operand, Format::Boxed),
                None => _ = self.asm.op().i64_const(0),
            }
        }
        self.asm.br(Label::around_body(recipe));
        self.asm.end();
        self.exit_nodes.push(guard.0);
        self.exits.push(Exit { reason, expectation, place: node.place, hoisted: node.hoisted, recipe });
    }

    /// Wraps the body in the exits' blocks. Returns the recipes, and the most values that any of them saves.
    pub(super) fn exit_blocks(&mut self, frame_size: u32) -> (Vec<Recipe>, u32) {
        let states = std::mem::take(&mut self.exit_states.order);
        if states.is_empty() {
            return (Vec::new(), 0);
        }
        let ty = BlockType::FunctionType(self.asm.type_index(&[], &[I32, I64, I64]));
        self.asm.prepend(|asm| (0..=states.len()).for_each(|_| _ = asm.op().block(ty)));

        let (linkage, buffer) = (self.asm.linkage, self.asm.borrow_local(I32));
        let (mut recipes, mut most_saved) = (Vec::new(), 0);
        for (index, &state) in states.iter().enumerate() {
            let mut saved = Vec::new();
            recipes.push(self.recipe(state, &mut saved));
            most_saved = most_saved.max(saved.len() as u32);
            let mut op = self.asm.op();
            op.end().i32_const(0).i32_load(at(linkage.exit_buffer.0)).local_set(buffer);
            for (slot, value) in (0..).step_by(8).zip(saved) {
                op.local_get(buffer).local_get(self.locals.of(value).expect("a saved value has a local"));
                match self.graph[value].ty.format() {
                    Format::Word(_) => op.i32_store(at(slot)),
                    Format::Float => op.f64_store(at(slot)),
                    Format::Boxed => op.i64_store(at(slot)),
                };
            }
            op.br((states.len() - index - 1) as u32);
        }

        let operands = [I32, I64, I64].map(|ty| self.asm.borrow_local(ty));
        let mut op = self.asm.op();
        op.end().local_set(operands[2]).local_set(operands[1]).local_set(operands[0]);
        op.local_get(Assembler::SP).i32_const(frame_size as i32).i32_add().local_set(Assembler::SP);
        self.asm.begin_helper(Helper::Deoptimize);
        self.asm
            .op()
            .i32_const(linkage.code as i32)
            .local_get(operands[0])
            .local_get(operands[1])
            .local_get(operands[2]);
        self.asm.call_helper(Helper::Deoptimize);
        (recipes, most_saved)
    }

    fn recipe(&mut self, state: StateId, saved: &mut Vec<NodeId>) -> Recipe {
        let graph = self.graph;
        let removed = &graph[state].removed;
        let mut slots = FxHashMap::default();
        let mut source = |id: NodeId| {
            if let Some(value) = graph.value(id) {
                self.keep_alive(value);
                return Source::Constant(value);
            }
            if let Some(index) = removed.iter().position(|cell| cell.0 == id) {
                return Source::Cell(index as u32);
            }
            let slot = slots.entry(self.locals.owner(id)).or_insert_with(|| {
                saved.push(id);
                saved.len() as u32 - 1
            });
            Source::Saved(*slot, graph[id].ty.format())
        };

        let mut recipe = Recipe::default();
        for frame in std::iter::successors(Some(&graph[state]), |frame| frame.caller.map(|caller| &graph[caller])) {
            let registers = frame.registers.iter().map(|&(register, value)| (register, source(value))).collect();
            recipe.frames.insert(0, FrameRecipe { place: frame.place, registers });
        }
        for (cell, fields) in removed {
            let crate::ir::Op::Allocate { size, bias } = graph[*cell].op else {
                unreachable!("only allocations are removed")
            };
            let fields = fields.iter().map(|&(field, value)| (field.offset, field.encoding, source(value))).collect();
            recipe.cells.push(CellRecipe { size, bias, format: graph[*cell].ty.format(), fields });
        }
        recipe
    }
}
