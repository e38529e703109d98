//! Wrapping functions in a module that links against the engine.

use crate::assembler::Finished;
use crate::calls::{helper_type, parameters};
use crate::{Assembler, Marks};
use contract::Helper;
use wasm_encoder::{
    BranchHint, BranchHints, CodeSection, EntityType, ExportKind, ExportSection, Function, FunctionSection,
    ImportSection, MemoryType, Module, NameMap, NameSection, RefType, TableType, TypeSection, ValType,
};

impl Assembler {
    /// Ends the last function, and the module.
    pub fn finish(mut self, name: &str) -> (Vec<u8>, Vec<Helper>, Marks) {
        self.end_function(name);
        self.finish_with_marks()
    }

    /// The module's bytes, the helpers that it imports, and the offset in it of each [`Assembler::mark`].
    pub fn finish_with_marks(mut self) -> (Vec<u8>, Vec<Helper>, Marks) {
        let helpers = std::mem::take(&mut self.imports);
        let first_index = helpers.len() as u32;
        let (mut imports, mut names) = (ImportSection::new(), NameMap::new());
        let memory = MemoryType { minimum: 0, maximum: None, memory64: false, shared: false, page_size_log2: None };
        let table =
            TableType { element_type: RefType::FUNCREF, table64: false, minimum: 0, maximum: None, shared: false };
        imports.import("e", "memory", memory);
        if self.uses_table {
            imports.import("e", "table", table);
        }
        for (index, &helper) in helpers.iter().enumerate() {
            let (parameters, results) = helper_type(helper);
            imports.import("f", &index.to_string(), EntityType::Function(self.type_index(&parameters, &results)));
            names.append(index as u32, helper.name());
        }

        let (mut functions, mut exports) = (FunctionSection::new(), ExportSection::new());
        let (mut hints, mut code) = (BranchHints::new(), CodeSection::new());
        let mut marks = Marks::new();
        for (number, finished) in (0..).zip(std::mem::take(&mut self.finished)) {
            let Finished { name, signature, locals, mut instructions } = finished;
            let own_parameters = parameters(signature);
            names.append(first_index + number, &name);
            functions.function(self.type_index(&own_parameters, &[ValType::I64]));
            exports.export(&number.to_string(), ExportKind::Func, first_index + number);
            for (position, callee) in instructions.own_calls {
                let index = first_index + callee;
                instructions.bytes[position..position + 2].copy_from_slice(&[index as u8 | 0x80, (index >> 7) as u8]);
            }
            let mut function = Function::new_with_locals_types(locals[own_parameters.len()..].iter().copied());
            let start = function.byte_len() as u32;
            function.raw(instructions.bytes).instructions().end();
            let shifted =
                |hint: &BranchHint| BranchHint { branch_func_offset: hint.branch_func_offset + start, ..*hint };
            hints.function_hints(first_index + number, instructions.hints.iter().map(shifted));
            code.function(&function);
            let first_instruction = (code.byte_len() - function.byte_len()) as u32 + start;
            marks.extend(instructions.marks.iter().map(|&(offset, mark)| (first_instruction + offset, mark)));
        }
        let mut types = TypeSection::new();
        for (parameters, results) in self.types {
            types.ty().function(parameters, results);
        }
        let mut name_section = NameSection::new();
        name_section.functions(&names);

        let mut module = Module::new();
        module.section(&types).section(&imports).section(&functions).section(&exports);
        module.section(&hints).section(&code);
        let first_function = (module.len() - code.byte_len()) as u32;
        marks.iter_mut().for_each(|mark| mark.0 += first_function);
        module.section(&name_section);
        (module.finish(), helpers, marks)
    }
}
