// Recursion along every path into JavaScript: deep enough for real programs, and a RangeError when it never ends.
const paths = {
  call: (next) => next(),
  construct: (next) => new (function () { this.depth = next(); })().depth,
  derived: (next) => new (class extends Object { depth = next(); })().depth,
  getter: (next) => ({ get depth() { return next(); } }).depth,
  apply: (next) => next.apply(null, []),
  bound: (next) => next.bind(null)(),
  spread: (next) => next(...[]),
  map: (next) => [0].map(next)[0],
  forEach: (next) => { let depth; new Map([[0, 0]]).forEach(() => (depth = next())); return depth; },
  sort: (next) => { let depth; [2, 1].sort(() => (depth = next())); return depth; },
  replace: (next) => +"a".replace(/a/, () => next()),
  generator: (next) => (function* () { yield next(); })().next().value,
  reflect: (next) => Reflect.apply(next, null, []),
  trap: (next) => new Proxy(next, { apply: (target) => target() })(),
  template: (next) => +`${{ toString: next }}`,
  addition: (next) => 0 + { [Symbol.toPrimitive]: next },
  valueOf: (next) => +{ valueOf: next },
  proxy: (next) => new Proxy({}, { get: next }).depth,
  toJSON: (next) => +JSON.stringify({ toJSON: next }),
  assign: (next) => Object.assign({}, { get depth() { return next(); } }).depth,
  join: (next) => +[{ toString: next }].join(),
  instanceof: (next) => { let depth; 0 instanceof { [Symbol.hasInstance]: () => (depth = next()) }; return depth; },
  promise: (next) => { let depth, error; new Promise(() => { try { depth = next(); } catch (e) { error = e; } }).catch(() => {}); if (depth === undefined) throw error ?? new RangeError(); return depth; },
};

function descend(path, limit) {
  let depth = 0;
  const next = () => (++depth < limit ? path(next) + 1 : 1);
  return next();
}

// These re-enter from a built-in written in Rust, and so use the host's stack.
const shallow = new Set(["proxy", "toJSON", "assign", "join", "instanceof", "promise"]);
for (const [name, path] of Object.entries(paths)) {
  const limit = name === "call" ? 4500 : shallow.has(name) ? 100 : 1000;
  let endless;
  try {
    descend(path, Infinity);
  } catch (error) {
    endless = error.name;
  }
  console.log(name, descend(path, limit) === limit, endless);
}
