// Errors, with stacks that the program sets, since real ones name files.
const frames = (...names) => names.map((name) => `\n    at ${name} (file.js:1:1)`).join("");
const traced = (error, ...names) => Object.assign(error, { stack: error.stack.split("\n    at")[0] + frames(...names) });
class ValidationError extends Error {}
class Problem extends TypeError {}
class Named extends Error { name = "Named"; field = "age"; }
console.log(traced(new ValidationError("bad"), "f"));
console.log(traced(new Problem("bad"), "f"));
console.log(traced(new Named("bad"), "f"));
console.log({ nested: [traced(new Error("two\nlines"), "f", "g")] });
console.log(traced(new Error("outer", { cause: traced(new RangeError("inner"), "a", "b", "c", "d", "e", "f") }), "x", "b", "c", "d", "e", "f"));
console.log(traced(new AggregateError([traced(new Error("one")), 2], "many"), "f"));
console.log(Object.assign(traced(new Error("old")), { message: "new", name: "Other" }));
const loop = traced(new Error("loop"));
loop.cause = loop;
console.log(loop, Object.assign(new Error(), { stack: "" }), Object.create(Error.prototype), traced(new Error("like\n    at a frame")));
function Legacy(message) { this.message = message; }
Legacy.prototype = Object.create(Error.prototype, { constructor: { value: Legacy }, name: { value: "Legacy" } });
console.log(new Legacy("old style"), { a: { b: { c: loop, d: traced(new Error("deep")) } } });
console.log("%s", traced(new Error("as text"), "f"));
