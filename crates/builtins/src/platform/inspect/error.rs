//! Errors, which show as their stack trace.

use super::{Identity, Inspector};
use runtime::{ErrorData, Key, Object, Result, Value, ValueExt};

const FRAME_START: &str = "\n    at";

/// A run of frames that an error shares with its cause is shortened if it is at least this long.
const SHORTEST_SHARED_RUN: usize = 4;

impl Inspector<'_> {
    pub(super) fn error(&self, error: Object, identity: &Identity, keys: &mut Vec<Key>) -> Result<String> {
        let (vm, names) = (self.vm, &self.vm.names);
        let text_of = |name| self.get_quietly(error, name).map(|value| value.as_string().map(|text| text.to_string()));
        let name = text_of(names.name)?.unwrap_or("Error".into());
        let message = text_of(names.message)?.unwrap_or_default();
        let stack = text_of(names.stack)?.filter(|stack| !stack.is_empty()).unwrap_or_else(|| {
            [&name[..], &message].into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(": ")
        });

        if !self.options.show_hidden {
            let repeated = [(names.stack, ""), (names.name, &name), (names.message, &message)];
            keys.retain(|&key| !repeated.iter().any(|&(name, text)| key == name.into() && stack.contains(text)));
        }
        let has_errors = vm.is_array(self.get_quietly(error, names.errors)?)?;
        for name in [Some(names.cause), has_errors.then_some(names.errors)].into_iter().flatten() {
            if vm.stored_property(error, name).is_some() && !keys.contains(&name.into()) {
                keys.push(name.into());
            }
        }

        let stack = name_the_class(stack, &name, identity);
        // The message itself may hold something that looks like a frame.
        let after_message = stack.find(&message).map_or(0, |start| start + message.len());
        Ok(self.indent(&match stack[after_message..].find(FRAME_START) {
            None => format!("[{stack}]"),
            Some(start) => {
                let (heading, frames) = stack.split_at(after_message + start);
                format!("{heading}\n{}", shorten(&frames[1..], &self.stack_of_cause(error)?))
            }
        }))
    }

    fn stack_of_cause(&self, error: Object) -> Result<String> {
        let cause = self.get_quietly(error, self.vm.names.cause)?.as_object();
        let cause = cause.filter(|cause| cause.data::<ErrorData>().is_some());
        let stack = cause.map(|cause| self.get_quietly(cause, self.vm.names.stack)).transpose()?;
        Ok(stack.and_then(Value::as_string).map(|stack| stack.to_string()).unwrap_or_default())
    }
}

/// The stack of a subclass's instance starts with the name that it inherits, so the class's own name is put there.
fn name_the_class(stack: String, name: &str, identity: &Identity) -> String {
    let title = identity.title();
    let rest = stack.strip_prefix(name).filter(|rest| rest.is_empty() || rest.starts_with([':', '\n']));
    match rest.filter(|_| name.ends_with("Error")) {
        Some(rest) if title.contains(name) => title + rest,
        Some(rest) => format!("{title} [{name}]{rest}"),
        None => stack,
    }
}

/// Keeps only the ends of the first long run of frames that the cause has too.
fn shorten(frames: &str, cause: &str) -> String {
    let (mut lines, cause): (Vec<_>, Vec<_>) = (frames.split('\n').collect(), cause.split('\n').collect());
    let shared_run = (0..lines.len()).find_map(|start| {
        let same = cause.iter().skip_while(|&&line| line != lines[start]).zip(&lines[start..]);
        Some((start, same.take_while(|(a, b)| a == b).count())).filter(|run| run.1 >= SHORTEST_SHARED_RUN)
    });
    let Some((start, length)) = shared_run else { return frames.into() };
    let note = format!("    ... {} lines matching cause stack trace ...", length - 2);
    lines.splice(start + 1..start + length - 1, [&note[..]]);
    lines.join("\n")
}
