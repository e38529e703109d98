//! One version of a function, compiled again from its snapshot.

use crate::listing::Link;
use crate::run::{Run, Tier, Version, own_index};
use crate::source::Source;
use bytecode::{Bytecode, FunctionIndex, Instruction, Span};
use contract::{Oracle, Place};
use events::Options;
use layout::Address;
use optimizer::Entry;
use optimizer::view::Stage;
use snapshot::{Replay, Snapshot, Subject};
use std::rc::Rc;

/// The function, or one that was inlined into it. A [`Place`] names one by its index.
pub struct Unit {
    pub name: String,
    pub bytecode: Rc<Bytecode>,
    /// Nothing for a built-in or code from `eval`, whose spans are not in the editor's source.
    pub own: Option<FunctionIndex>,
    pub info: Address,
    pub called_at: Option<Place>,
}

#[derive(Default)]
pub struct Compilation {
    /// Empty only if there is a `problem` with the bytecode.
    pub units: Vec<Unit>,
    pub problem: Option<String>,
    pub replay: Option<Replay>,
    pub wasm: Vec<u8>,
    /// Offsets in `wasm`, in order, each with what the code from there on comes from.
    pub marks: Vec<(u32, Link)>,
    pub stages: Vec<Stage>,
    /// The guard of each exit.
    pub exits: Vec<Link>,
    /// Baseline code's, each with the number that `marks` have for it as a node.
    pub cases: Vec<(u32, baseline::Case)>,
}

impl Compilation {
    pub fn new(source: &Source, run: &Run, function: FunctionIndex, version: Version) -> Compilation {
        let replayed = version.snapshot.and_then(|snapshot| replay(source, run, snapshot, version.tier));
        replayed.unwrap_or_else(|| match source.bytecode(function) {
            Ok(bytecode) => {
                let (name, bytecode) = (source.function(function).name.clone(), Rc::new(bytecode));
                let unit = Unit { name, bytecode, own: Some(function), info: Address::NULL, called_at: None };
                Compilation { units: vec![unit], ..Compilation::default() }
            }
            Err(problem) => Compilation { problem: Some(problem), ..Compilation::default() },
        })
    }

    pub fn unit(&self, place: Place) -> &Unit {
        &self.units[place.activation as usize]
    }

    pub fn instruction(&self, place: Place) -> Instruction {
        self.unit(place).bytecode.instructions[place.offset.index()]
    }

    /// Whether a case of a stub is the last of several, and so takes what the others leave.
    pub fn is_fallback(&self, node: u32) -> bool {
        let index = self.cases.partition_point(|case| case.0 < node);
        let is_case = |index: usize| self.cases.get(index).is_some_and(|case| case.1.path != baseline::Path::Common);
        index.checked_sub(1).is_some_and(is_case) && !is_case(index + 1)
    }

    /// Every instruction of every unit.
    pub fn places(&self) -> impl Iterator<Item = Place> {
        (0..).zip(&self.units).flat_map(|(activation, unit)| {
            (0..unit.bytecode.instructions.len() as u32)
                .map(move |offset| Place { activation, offset: bytecode::Offset(offset) })
        })
    }

    /// The place, and then each call that it was inlined through.
    pub fn calls(&self, place: Place) -> impl Iterator<Item = Place> {
        std::iter::successors(Some(place), |&place| self.unit(place).called_at)
    }

    pub fn own_span(&self, place: Place) -> Option<Span> {
        self.unit(place).own.and_then(|_| self.unit(place).bytecode.spans.get(place.offset.index()).copied())
    }

    /// The source of those of [`Compilation::calls`] that have any.
    pub fn spans(&self, place: Place) -> impl Iterator<Item = Span> {
        self.calls(place).filter_map(|place| self.own_span(place))
    }
}

fn replay(source: &Source, run: &Run, snapshot: &'static Snapshot, tier: Tier) -> Option<Compilation> {
    let (oracle, linkage) = (Replay::new(&snapshot.answers, &run.functions)?, snapshot.linkage);
    let unit = |info, called_at| {
        let function = oracle.function_at(info);
        let (name, bytecode) = (function.name.clone(), function.bytecode.clone());
        Unit { name, bytecode, own: own_index(function, source), info, called_at }
    };
    let compilation = match (&snapshot.subject, tier) {
        (&Subject::Optimized { function, closure, midway, ref name, ref flags, .. }, _) => {
            let entry = match midway {
                None => Entry::Call,
                Some((offset, true)) => Entry::Loop(offset),
                Some((offset, false)) => Entry::Resume(offset),
            };
            let options = &Options::from_flags(flags).ok()?;
            let request = optimizer::Request { function, closure, entry, options, linkage, name };
            let optimizer::Inspection { stages, code, places, exit_nodes } = optimizer::inspect(request, &oracle);
            let link = |origin: Option<(u32, Place)>| origin.map(|(node, place)| Link::node(place, node));
            Compilation {
                units: code.activations.iter().map(|it| unit(it.function, it.called_at)).collect(),
                marks: places.into_iter().map(|(offset, origin)| (offset, link(origin).unwrap_or_default())).collect(),
                exits: code.exits.iter().zip(exit_nodes).map(|(exit, node)| Link::node(exit.place, node)).collect(),
                wasm: code.wasm,
                stages,
                ..Compilation::default()
            }
        }
        (Subject::Baseline { functions, layout }, Tier::Baseline(number)) => {
            let describe = |it: &snapshot::BaselineFunction| {
                let (name, facts) = (it.name.clone(), oracle.function(it.info)?);
                Some(baseline::Function {
                    name,
                    facts,
                    code: it.code,
                    instructions: it.instructions,
                    budget: it.budget,
                })
            };
            let batch: Vec<_> = functions.iter().map(describe).collect::<Option<_>>()?;
            let baseline::Module { wasm, marks, cases, .. } = baseline::inspect(&batch, &oracle, linkage, *layout);
            let link = |index: u32| {
                let case = Some(cases[index as usize]).filter(|case| case.function == number)?;
                Some(Link::node(Place { activation: 0, offset: case.offset }, index))
            };
            Compilation {
                units: vec![unit(functions[number].info, None)],
                marks: marks.into_iter().map(|(at, case)| (at, case.and_then(link).unwrap_or_default())).collect(),
                cases: (0..).zip(cases).filter(|(_, case)| case.function == number).collect(),
                wasm,
                ..Compilation::default()
            }
        }
        _ => return None,
    };
    assert!(snapshot.made(&compilation.wasm), "a replay makes the module that the engine ran");
    Some(Compilation { replay: Some(oracle), ..compilation })
}
