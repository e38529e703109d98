// The errors of the language itself read as they do in V8.
const nothing = undefined, five = 5;
class Secret { #hidden() {} get #only() { return 1; } static call(o) { o.#hidden(); } write() { this.#only = 1; } }
for (const attempt of [
  () => { const { a } = nothing; },
  () => { for (const x of five); },
  () => [...five],
  () => { five = 6; },
  () => { early; let early; },
  () => Secret(),
  () => Secret.call({}),
  () => new Secret().write(),
  () => class extends five {},
  () => new (class extends Secret { constructor() { this.x = 1; } })(),
  () => new (class extends Secret { constructor() { super(); super(); } })(),
  () => new (class extends Secret { constructor() { return 1; } })(),
  () => { const g = (function* () { g.next(); })(); g.next(); },
  () => { for (const x of { [Symbol.iterator]: () => ({ next: () => 1 }) }); },
  () => new Promise(1),
  () => eval("let a; let a;"),
  () => eval("a b"),
  () => Function("a", "return a +"),
]) {
  try { attempt(); console.log("no error"); } catch (error) { console.log(`${error.name}: ${error.message}`); }
}
