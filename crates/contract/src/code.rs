//! What a compiler hands back.

use crate::{Activation, Assumption, Exit, Helper, Place, Recipe, Signature, Site};
use bytecode::Offset;
use layout::Address;

/// A module that exports one function, and all that the engine needs to run it, walk its frames and leave it.
#[derive(Debug)]
pub struct Code {
    pub wasm: Vec<u8>,
    pub imports: Vec<Helper>,
    pub signature: Signature,
    /// The bytes of shadow stack that one call takes.
    pub frame_size: u32,
    pub activations: Vec<Activation>,
    pub sites: Vec<Site>,
    pub exits: Vec<Exit>,
    pub recipes: Vec<Recipe>,
    /// The most values that any exit saves.
    pub saved_values: u32,
    pub assumptions: Vec<Assumption>,
    /// The cells whose addresses are in the code or its recipes.
    pub references: Vec<Address>,
    pub inlining: Vec<InliningDecision>,
}

#[derive(Clone, Copy, Debug)]
pub struct InliningDecision {
    pub place: Place,
    /// The function info.
    pub callee: Address,
    /// Why it was not inlined, if it was not.
    pub refusal: Option<&'static str>,
}

impl Code {
    /// The bytes of its exits and recipes.
    pub fn deopt_data_size(&self) -> usize {
        let recipe = |recipe: &Recipe| {
            let frames = recipe.frames.iter().map(|frame| size_of_val(frame) + size_of_val(&frame.registers[..]));
            let cells = recipe.cells.iter().map(|cell| size_of_val(cell) + size_of_val(&cell.fields[..]));
            size_of_val(recipe) + frames.chain(cells).sum::<usize>()
        };
        size_of_val(&self.exits[..]) + self.recipes.iter().map(recipe).sum::<usize>()
    }

    /// The calls in progress at a place, from the innermost.
    pub fn calls_at(&self, place: Place) -> impl Iterator<Item = (Activation, Offset)> {
        let activation = |place: Place| self.activations[place.activation as usize];
        std::iter::successors(Some(place), move |&place| activation(place).called_at)
            .map(move |place| (activation(place), place.offset))
    }
}
