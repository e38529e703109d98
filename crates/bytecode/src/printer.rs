//! Bytecode as text, in the manner of V8's `--print-bytecode`.

use crate::{Bytecode, Constant, Instruction, Offset, Operand, Register};
use std::fmt::{self, Display, Formatter};

impl Bytecode {
    pub fn register_name(&self, register: Register) -> String {
        let first_local = Register::FIRST_PARAMETER.0 + self.parameter_count;
        match register {
            Register::CALLEE => "<closure>".into(),
            Register::CONTEXT => "<context>".into(),
            Register::THIS => "<this>".into(),
            Register::NEW_TARGET => "<new.target>".into(),
            Register(index) if index < first_local => format!("a{}", index - Register::FIRST_PARAMETER.0),
            Register(index) => format!("r{}", index - first_local),
        }
    }

    pub fn instruction_text(&self, instruction: &Instruction) -> String {
        let (mut operands, mut flags) = (Vec::new(), Vec::new());
        instruction.for_each_operand(&mut |operand| match operand {
            Operand::Read(register) | Operand::Write(register) | Operand::ReadWrite(register) => {
                operands.push(self.register_name(register));
            }
            Operand::ReadList(list) => {
                let names: Vec<_> = list.iter().map(|register| self.register_name(register)).collect();
                operands.push(format!("({})", names.join(", ")));
            }
            Operand::Constant(index) => operands.push(format!("[{}:{}]", index.0, self.constants[index.0 as usize])),
            Operand::Target(Offset(offset)) => operands.push(format!("@{offset}")),
            Operand::Slot(_, slot) => operands.push(format!("FBV[{}]", slot.0)),
            Operand::Immediate(value) => operands.push(format!("[{value}]")),
            Operand::Flag(name @ ("when" | "value"), value) => flags.push(format!("{name} {value}")),
            Operand::Flag(name, value) => flags.extend(value.then(|| name.to_string())),
        });
        operands.append(&mut flags);
        format!("{} {}", instruction.name(), operands.join(", "))
    }
}

impl Display for Bytecode {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        writeln!(f, "Bytecode length: {}", self.instructions.len())?;
        // V8 counts the receiver as a parameter.
        writeln!(f, "Parameter count {}", self.parameter_count + 1)?;
        write!(f, "Register count {}", self.register_count - self.parameter_count - Register::FIRST_PARAMETER.0)?;
        for (offset, (instruction, span)) in self.instructions.iter().zip(&self.spans).enumerate() {
            write!(f, "\n{:>6} E> @{offset:>4} : {}", span.start, self.instruction_text(instruction))?;
        }
        for (index, table) in self.jump_tables.iter().enumerate() {
            write!(f, "\nJump table {index}:")?;
            (i64::from(table.first)..)
                .zip(&table.targets)
                .try_for_each(|(value, to)| write!(f, " {value} -> @{}", to.0))?;
        }
        self.handlers.iter().try_for_each(|handler| {
            let exception = self.register_name(handler.exception);
            write!(f, "\nHandler @{}..@{} -> @{} ({exception})", handler.start.0, handler.end.0, handler.target.0)
        })
    }
}

impl Display for Constant {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Constant::Number(number) => write!(f, "{number}"),
            Constant::String(text) => write!(f, "{:?}", String::from_utf16_lossy(text)),
            Constant::BigInt(digits) => write!(f, "{digits}n"),
            Constant::WellKnownSymbol(name) => write!(f, "Symbol.{name}"),
            Constant::Function(index) => write!(f, "<function {}>", index.0),
            Constant::ObjectKeys { keys, .. } => {
                let keys: Vec<_> = keys.iter().map(|key| String::from_utf16_lossy(key)).collect();
                write!(f, "{{{}}}", keys.join(", "))
            }
            Constant::List(items) => write!(f, "<list of {}>", items.len()),
            Constant::TemplateObject { .. } => f.write_str("<template>"),
        }
    }
}
