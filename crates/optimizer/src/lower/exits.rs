//! Guards' ways out, and the recipes that go with them.

use super::Lowering;
use crate::ir::{NodeId, Op, StateId};
use crate::low::{Expression, Statement};
use contract::{CellRecipe, Exit, Expectation, Format, FrameRecipe, Reason, Recipe, Source};
use emit::Conversion;
use layout::Value;
use rustc_hash::FxHashMap;

impl Lowering<'_> {
    /// The operands tell the log what went wrong.
    pub(super) fn exit_if(
        &mut self,
        condition: Expression,
        reason: Reason,
        expectation: Expectation,
        operands: &[NodeId],
    ) {
        let node = &self.graph[self.node];
        let state = node.state.expect("a guard has a state");
        let recipe = self.recipe_indices.get(&state).copied().unwrap_or_else(|| self.add_recipe(state));
        let operands = [0, 1].map(|index| match operands.get(index) {
            Some(&operand) if self.graph[operand].ty.format() == Format::Float => {
                let number = self.value(operand, Format::Float);
                self.convert(Conversion::BoxDouble, number)
            }
            Some(&operand) => self.value(operand, Format::Boxed),
            None => self.literal(Value::from_bits(0), Format::Boxed),
        });
        self.add(Statement::ExitIf { condition, exit: self.out.exits.len() as u32, saves: recipe, operands });
        self.out.exits.push(Exit { reason, expectation, place: node.place, hoisted: node.hoisted, recipe });
    }

    fn add_recipe(&mut self, state: StateId) -> u32 {
        let (graph, index) = (self.graph, self.out.recipes.len() as u32);
        let removed = &graph[state].removed;
        let (mut slots, mut saved) = (FxHashMap::default(), Vec::new());
        let mut source = |id: NodeId| {
            if let Some(value) = graph.value(id) {
                self.keep_alive(value);
                return Source::Constant(value);
            }
            if let Some(index) = removed.iter().position(|cell| cell.0 == id) {
                return Source::Cell(index as u32);
            }
            let slot = slots.entry(self.registers.owner(id)).or_insert_with(|| {
                saved.push(self.register(id));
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
            let Op::Allocate { size, bias } = graph[*cell].op else { unreachable!("only allocations are removed") };
            let fields = fields.iter().map(|&(field, value)| (field.offset, field.encoding, source(value))).collect();
            recipe.cells.push(CellRecipe { size, bias, format: graph[*cell].ty.format(), fields });
        }
        self.out.recipes.push(recipe);
        self.out.function.saves.push(saved);
        self.recipe_indices.insert(state, index);
        index
    }
}
