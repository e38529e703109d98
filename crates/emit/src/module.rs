//! Wrapping a function in a module that links against the engine.

use crate::Assembler;
use crate::calls::{helper_type, parameters};
use contract::Helper;
use wasm_encoder::{
    BranchHint, BranchHints, CodeSection, EntityType, ExportKind, ExportSection, Function, FunctionSection,
    ImportSection, MemoryType, Module, NameMap, NameSection, RefType, TableType, TypeSection, ValType,
};

impl Assembler {
    /// The module's bytes and the helpers that it imports. Host profilers show the function as `name`.
    pub fn finish(mut self, name: &str) -> (Vec<u8>, Vec<Helper>) {
        let helpers = std::mem::take(&mut self.imports);
        let own_index = helpers.len() as u32;
        let (mut imports, mut names) = (ImportSection::new(), NameMap::new());
        let memory = MemoryType { minimum: 0, maximum: None, memory64: false, shared: false, page_size_log2: None };
        let table =
            TableType { element_type: RefType::FUNCREF, table64: false, minimum: 0, maximum: None, shared: false };
        imports.import("e", "memory", memory).import("e", "table", table);
        for (index, &helper) in helpers.iter().enumerate() {
            let (parameters, results) = helper_type(helper);
            imports.import("f", &index.to_string(), EntityType::Function(self.type_index(&parameters, &results)));
            names.append(index as u32, helper.name());
        }
        names.append(own_index, name);

        let own_parameters = parameters(self.signature);
        let mut functions = FunctionSection::new();
        functions.function(self.type_index(&own_parameters, &[ValType::I64]));
        let mut types = TypeSection::new();
        for (parameters, results) in self.types {
            types.ty().function(parameters, results);
        }
        let mut exports = ExportSection::new();
        exports.export("0", ExportKind::Func, own_index);

        let mut instructions = self.instructions;
        for position in instructions.own_calls {
            instructions.bytes[position..position + 2]
                .copy_from_slice(&[own_index as u8 | 0x80, (own_index >> 7) as u8]);
        }
        let mut function = Function::new_with_locals_types(self.locals[own_parameters.len()..].iter().copied());
        let start = function.byte_len() as u32;
        function.raw(instructions.bytes).instructions().end();
        let mut hints = BranchHints::new();
        let shifted = |hint: &BranchHint| BranchHint { branch_func_offset: hint.branch_func_offset + start, ..*hint };
        hints.function_hints(own_index, instructions.hints.iter().map(shifted));
        let mut code = CodeSection::new();
        code.function(&function);
        let mut name_section = NameSection::new();
        name_section.functions(&names);

        let mut module = Module::new();
        module.section(&types).section(&imports).section(&functions).section(&exports);
        module.section(&hints).section(&code).section(&name_section);
        (module.finish(), helpers)
    }
}
