//! Reporting why a run ended early.

use crate::Progress;
use bytecode::SyntaxError;
use events::{Event, Failure, FailureKind};
use runtime::{ErrorData, Exception, Thrown, ValueExt, Vm, line_at, location_in};

/// A line of minified code would bury the message.
const LONGEST_QUOTED_LINE: usize = 2000;

fn quotable(line: &str) -> Option<String> {
    (line.len() <= LONGEST_QUOTED_LINE).then(|| line.into())
}

pub fn report_syntax(vm: &Vm, file_name: &str, source: &str, error: SyntaxError) -> Progress {
    vm.host.emit(Event::Failed(Failure {
        kind: FailureKind::Syntax,
        text: format!("SyntaxError: {}", error.message),
        location: Some(location_in(file_name, source, error.span)),
        source_line: quotable(line_at(source, error.span)),
    }));
    Progress::Failed
}

pub fn report_exception(vm: &Vm, thrown: Thrown) -> Progress {
    let (kind, text, position) = match vm.take_exception(thrown) {
        Exception::Termination(reason) => (FailureKind::Limit, reason, None),
        Exception::Value(value, thrown_at) => {
            let position = thrown_at.or_else(|| value.data::<ErrorData>()?.read().position());
            position.inspect(|position| _ = vm.root(position.script));
            let text = builtins::inspect(vm, vm.root(value)).unwrap_or_else(|second| {
                vm.take_exception(second);
                vm.show(value)
            });
            (FailureKind::Uncaught, if value.is_string() { vm.show(value) } else { text }, position)
        }
    };
    let (location, source_line) =
        (position.map(|at| at.location()), position.and_then(|at| quotable(at.source_line())));
    vm.host.emit(Event::Failed(Failure { kind, text, location, source_line }));
    Progress::Failed
}
