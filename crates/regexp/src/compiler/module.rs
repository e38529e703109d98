//! The module around a matcher's function, and the data that the function points at.

use crate::plan::Class;
use crate::set::CharSet;
use rustc_hash::FxHashMap;
use std::rc::Rc;
use wasm_encoder::{
    CodeSection, EntityType, ExportKind, ExportSection, Function, FunctionSection, ImportSection, MemoryType, Module,
    NameMap, NameSection, TypeSection, ValType,
};

pub const PARAMETER_COUNT: u32 = 6;
pub const LOCAL_COUNT: u32 = 7;

/// The function index of [`set_contains`].
pub const SET_CONTAINS: u32 = 0;

extern "C" fn set_contains(set: &CharSet, code: u32) -> u32 {
    set.contains(code).into()
}

/// Each entry has an allocation of its own, so its address lasts.
#[derive(Default)]
pub struct Constants {
    tables: FxHashMap<[u64; 4], Box<[u8; 256]>>,
    sets: Vec<Rc<CharSet>>,
}

impl Constants {
    /// The address of one byte for each character of Latin-1, which is 1 for a member.
    pub fn table(&mut self, class: &Class) -> u32 {
        let build = || Box::new(std::array::from_fn(|byte| class.contains(byte as u32).into()));
        self.tables.entry(class.low).or_insert_with(build).as_ptr().expose_provenance() as u32
    }

    /// The first argument for [`SET_CONTAINS`].
    pub fn set(&mut self, set: &CharSet) -> u32 {
        self.sets.push(Rc::new(set.clone()));
        Rc::as_ptr(&self.sets[self.sets.len() - 1]).expose_provenance() as u32
    }
}

/// The module's bytes, and the table indices of its imports.
pub fn assemble(body: Vec<u8>, name: &str) -> (Vec<u8>, Vec<u32>) {
    let (mut types, mut imports) = (TypeSection::new(), ImportSection::new());
    types.ty().function([ValType::I32; 2], [ValType::I32]);
    types.ty().function([ValType::I32; PARAMETER_COUNT as usize], [ValType::I32]);
    let memory = MemoryType { minimum: 0, maximum: None, memory64: false, shared: false, page_size_log2: None };
    imports.import("e", "memory", memory).import("f", "0", EntityType::Function(0));

    let (mut functions, mut exports, mut code) = (FunctionSection::new(), ExportSection::new(), CodeSection::new());
    functions.function(1);
    exports.export("0", ExportKind::Func, 1);
    code.function(Function::new([(LOCAL_COUNT, ValType::I32), (1, ValType::V128)]).raw(body));
    let (mut names, mut function_names) = (NameSection::new(), NameMap::new());
    function_names.append(1, name);
    names.functions(&function_names);

    let mut module = Module::new();
    module.section(&types).section(&imports).section(&functions).section(&exports).section(&code).section(&names);
    (module.finish(), vec![set_contains as *const () as usize as u32])
}
