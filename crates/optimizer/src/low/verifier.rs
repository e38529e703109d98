//! The rules of the low level.

use super::{Edge, Ending, Expression, Function, Op, Register, Statement};
use emit::ValType::{self, I32, I64};
use emit::value_type;

type Verdict = Result<(), &'static str>;

fn require(holds: bool, rule: &'static str) -> Verdict {
    holds.then_some(()).ok_or(rule)
}

/// Names the first rule that the function breaks.
pub fn verify(function: &Function) -> Result<(), String> {
    let mut verifier = Verifier { function, is_set: vec![false; function.registers.len()], open: Vec::new() };
    verifier.is_set[..emit::parameters(function.signature).len()].fill(true);
    for (number, block) in function.blocks.iter().enumerate() {
        let mut statements = function.statements[block.statements.clone()].iter();
        let verdict = statements.try_for_each(|&(statement, _)| verifier.statement(statement));
        verdict.and_then(|()| verifier.ending(&block.ending)).map_err(|rule| format!("b{number}: {rule}"))?;
    }
    Ok(())
}

struct Verifier<'a> {
    function: &'a Function,
    is_set: Vec<bool>,
    /// The `If`, `Else` and `Loop` statements that have not ended.
    open: Vec<Statement>,
}

impl Verifier<'_> {
    fn expression(&self, expression: Expression, wanted: Option<ValType>) -> Verdict {
        let (function, (op, operands)) = (self.function, self.function.parts(expression));
        let in_registers =
            || require(operands.iter().all(|&each| function.register(each).is_some()), "needs registers");
        let result = wanted.unwrap_or(I32);
        let parameters = match op {
            Op::Get(register) => self.read(register).map(|()| vec![])?,
            Op::Word(_) | Op::Literal(..) => vec![],
            Op::Primitive(primitive) => primitive.types().0.into(),
            Op::Load(..) => vec![I32],
            Op::HasTag(_) => in_registers().map(|()| vec![I64])?,
            Op::Convert(conversion) => vec![conversion.types().0],
            Op::Select => vec![result, result, I32],
            Op::Choose { .. } => vec![I32, result, result],
            Op::Inline(routine) if routine.reads_locals() => in_registers().map(|()| routine.types().0.into())?,
            Op::Inline(routine) => routine.types().0.into(),
            Op::CallHelper(helper) => {
                require(function.frame.is_some() || !helper.class().is_safepoint(), "a call has a frame")?;
                helper.parameters().iter().map(|ty| value_type(ty.format())).collect()
            }
            Op::CallSelf => emit::parameters(function.signature),
            Op::CallIndirect(signature) => [emit::parameters(signature), vec![I32]].concat(),
        };
        require(operands.len() == parameters.len(), "an operation has all its operands")?;
        require(function.ty(expression) == wanted, "a value has the width that its use wants")?;
        operands.iter().zip(parameters).try_for_each(|(&operand, ty)| self.expression(operand, Some(ty)))
    }

    fn read(&self, register: Register) -> Verdict {
        require(self.is_set[register as usize], "a register is set somewhere above its first use")
    }

    fn assign(&mut self, moves: &[(Register, Expression)]) -> Verdict {
        for &(register, value) in moves {
            self.expression(value, Some(self.function.registers[register as usize]))?;
        }
        moves.iter().for_each(|&(register, _)| self.is_set[register as usize] = true);
        Ok(())
    }

    fn statement(&mut self, statement: Statement) -> Verdict {
        const NESTING: &str = "ifs and loops nest";
        match statement {
            Statement::Set(register, value) => self.assign(&[(register, value)]),
            Statement::Store { scalar, address, value, .. } => {
                self.expression(address, Some(I32)).and(self.expression(value, Some(scalar.stored())))
            }
            Statement::Do(call) => self.expression(call, None),
            Statement::Allocate(register, _) => {
                self.is_set[register as usize] = true;
                require(self.function.registers[register as usize] == I32, "an address is a word")
            }
            Statement::ExitIf { condition, saves, operands, .. } => {
                self.function.saves[saves as usize].iter().try_for_each(|&register| self.read(register))?;
                operands.iter().try_for_each(|&operand| self.expression(operand, Some(I64)))?;
                self.expression(condition, Some(I32))
            }
            Statement::ReturnIfThrown(result) => self.expression(result, Some(I64)),
            Statement::If { condition, .. } => {
                self.open.push(statement);
                self.expression(condition, Some(I32))
            }
            Statement::Else => {
                let opened = self.open.pop();
                self.open.push(statement);
                require(matches!(opened, Some(Statement::If { .. })), NESTING)
            }
            Statement::End => require(matches!(self.open.pop(), Some(Statement::If { .. } | Statement::Else)), NESTING),
            Statement::Loop => {
                self.open.push(statement);
                Ok(())
            }
            Statement::RepeatIf(condition) => {
                require(matches!(self.open.pop(), Some(Statement::Loop)), NESTING)?;
                self.expression(condition, Some(I32))
            }
        }
    }

    fn ending(&mut self, ending: &Ending) -> Verdict {
        require(self.open.is_empty(), "ifs and loops end inside their block")?;
        require(ending.targets().iter().all(|&to| (to as usize) < self.function.blocks.len()), "a target exists")?;
        match ending {
            Ending::Unreachable => Ok(()),
            Ending::Return(value) => self.expression(*value, Some(I64)),
            Ending::Jump(Edge { moves, .. }) => self.assign(moves),
            Ending::Branch { condition, if_true, if_false, .. } => self
                .expression(*condition, Some(I32))
                .and(self.assign(&if_true.moves))
                .and(self.assign(&if_false.moves)),
            Ending::Switch { index, .. } => self.expression(*index, Some(I32)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Block, Primitive};
    use super::*;
    use contract::Signature;
    use emit::Conversion;

    /// The rule that a function of one block breaks. Register 2 is a boxed parameter, and 3 a word.
    fn broken(write: impl FnOnce(&mut Function, Expression) -> Vec<Statement>) -> Option<String> {
        let mut function = Function::new(Signature::passing(0));
        function.new_register(I32);
        let boxed = function.add(Op::Get(2), &[]);
        function.statements = write(&mut function, boxed).into_iter().map(|statement| (statement, 0)).collect();
        function.blocks.push(Block { statements: 0..function.statements.len(), ending: Ending::Return(boxed) });
        verify(&function).err()
    }

    #[test]
    fn unboxing_is_explicit() {
        let unboxed = broken(|f, boxed| vec![Statement::Set(3, f.add(Op::Convert(Conversion::Payload), &[boxed]))]);
        assert_eq!(unboxed, None);
        let implied = broken(|_, boxed| vec![Statement::Set(3, boxed)]);
        assert_eq!(implied.as_deref(), Some("b0: a value has the width that its use wants"));
    }

    #[test]
    fn a_register_is_set_before_it_is_read() {
        let rule = broken(|f, _| {
            let word = f.add(Op::Get(3), &[]);
            vec![Statement::Set(3, f.add(Op::Primitive(Primitive::IsZero), &[word]))]
        });
        assert_eq!(rule.as_deref(), Some("b0: a register is set somewhere above its first use"));
    }

    #[test]
    fn control_flow_nests() {
        assert_eq!(broken(|_, _| vec![Statement::Loop, Statement::End]).as_deref(), Some("b0: ifs and loops nest"));
    }
}
