// Replacing with a function. The engine finds every match first and joins the pieces last. The calls between happen
// here, where recursing through them needs none of the host's stack.

// The fields of each match in the list from `replaceListCalls`, which starts with the subject.
const GROUP_COUNT = 0;
const START = 1;
const TEXT = 3;
const GROUPS = 4;

function replace(pattern, replacement) {
  const calls = %IsCallable(replacement) ? replaceListCalls(this, pattern, false) : undefined;
  return calls === undefined ? replaceInString(this, pattern, replacement, false) : makeCalls(calls, replacement);
}

function replaceAll(pattern, replacement) {
  const calls = %IsCallable(replacement) ? replaceListCalls(this, pattern, true) : undefined;
  return calls === undefined ? replaceInString(this, pattern, replacement, true) : makeCalls(calls, replacement);
}

function replaceRegExp(subject, replacement) {
  const calls = %IsCallable(replacement) && %IsObject(this) ? replaceListCalls(subject, this, false) : undefined;
  return calls === undefined ? replaceByRegExp(this, subject, replacement) : makeCalls(calls, replacement);
}

function makeCalls(calls, replacer) {
  const subject = calls[0];
  for (let at = 1; at < calls.length; ) {
    const count = calls[at + GROUP_COUNT];
    const start = calls[at + START];
    const text = calls[at + TEXT];
    const groups = at + GROUPS;
    let result;
    if (count === 0) {
      result = replacer(text, start, subject);
    } else if (typeof calls[groups] === "object") {
      result = %Call(replaceApply, replacer, undefined, calls[groups]);
    } else if (count === 1) {
      result = replacer(text, calls[groups], start, subject);
    } else if (count === 2) {
      result = replacer(text, calls[groups], calls[groups + 1], start, subject);
    } else {
      result = replacer(text, calls[groups], calls[groups + 1], calls[groups + 2], start, subject);
    }
    calls[at + TEXT] = %ToString(result);
    at = groups + count;
  }
  return replaceJoin(calls);
}
