// Code made from the same string twice shares nothing that a program can see, and keeps lone surrogates.
const read = (x) => eval("x");
const counter = () => eval("let n = 0; () => ++n");
const [first, second] = [counter(), counter()];
console.log(read(1), read("two"), first(), first(), second(), ((x) => eval("x"))(3));
const [f, g] = [Function("return this"), Function("return this")];
console.log(f === g, f.prototype === g.prototype, f() === globalThis);
const tag = (strings) => strings;
const site = () => eval("tag`a`");
console.log(site() === site());
const lone = "\ud800", pair = "\u{1F600}";
console.log(eval(`"${lone}${pair}"`) === lone + pair, Object.keys(Function(`return { "${lone}": 1 }`)())[0] === lone);
