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
  replacer: (next) => +JSON.stringify(0, next),
  reviver: (next) => JSON.parse("0", next),
  arrayToString: (next) => +String([[{ toString: next }]]),
  toLocaleString: (next) => +[{ toLocaleString: next }].toLocaleString(),
  String: (next) => +String({ toString: next }),
  Number: (next) => Number({ valueOf: next }),
  BigInt: (next) => Number(BigInt({ valueOf: next })),
  Date: (next) => new Date({ valueOf: next }).getTime(),
  Error: (next) => +new Error({ toString: next }).message,
  Math: (next) => Math.max({ valueOf: next }, 0),
  multiply: (next) => 1 * { valueOf: next },
  negate: (next) => -(-{ valueOf: next }),
  less: (next) => keep(next, (f) => ({ valueOf: f }) < 1),
  equal: (next) => keep(next, (f) => ({ valueOf: f }) == 1),
  key: (next) => keep(next, (f) => ({})[{ toString: f }]),
  typedStore: (next) => Float64Array.of({ valueOf: next })[0],
  objectSpread: (next) => ({ ...lazy(next) }).depth,
  objectRest: (next) => { const { other, ...rest } = lazy(next); return rest.depth; },
  values: (next) => Object.values(lazy(next))[0],
  entries: (next) => Object.entries(lazy(next))[0][1],
  stringify: (next) => JSON.parse(JSON.stringify(lazy(next))).depth,
  clone: (next) => structuredClone(lazy(next)).depth,
  descriptor: (next) => Object.defineProperty({}, "depth", { get value() { return next(); } }).depth,
  reflectGet: (next) => Reflect.get(lazy(next), "depth"),
  reflectSet: (next) => keep(next, (f) => Reflect.set({ set depth(_) { f(); } }, "depth", 0)),
  reflectConstruct: (next) => Reflect.construct(function () { this.depth = next(); }, []).depth,
  reactive: (next) => new Proxy(lazy(next), { get: (target, key, receiver) => Reflect.get(target, key, receiver) }).depth,
  setTrap: (next) => keep(next, (set) => { new Proxy({}, { set }).depth = 0; }),
  hasTrap: (next) => keep(next, (has) => "depth" in new Proxy({}, { has })),
  deleteTrap: (next) => keep(next, (deleteProperty) => delete new Proxy({}, { deleteProperty }).depth),
  keysTrap: (next) => keep(next, (f) => Object.keys(new Proxy({}, { ownKeys: () => (f(), []) }))),
  prototypeTrap: (next) => keep(next, (f) => new Proxy({}, { getPrototypeOf: () => (f(), null) }) instanceof Object),
  constructTrap: (next) => new (new Proxy(Object, { construct: () => ({ depth: next() }) }))().depth,
  iterable: (next) => [...new Set({ *[Symbol.iterator]() { yield next(); } })][0],
  exec: (next) => keep(next, (f) => Object.assign(/a/, { exec: () => (f(), null) }).test("a")),
  species: (next) => keep(next, (f) => Object.assign([], { constructor: { get [Symbol.species]() { f(); } } }).slice()),
  eval: (next) => eval("next()"),
};

function lazy(next) {
  return { get depth() { return next(); } };
}

function keep(next, use) {
  let depth;
  use(() => (depth = next()));
  return depth;
}

function descend(path, limit) {
  let depth = 0;
  const next = () => (++depth < limit ? path(next) + 1 : 1);
  return next();
}

for (const [name, path] of Object.entries(paths)) {
  const limit = name === "call" ? 4500 : 1000;
  let endless;
  try {
    descend(path, Infinity);
  } catch (error) {
    endless = error.name;
  }
  console.log(name, descend(path, limit) === limit, endless);
}

// Data that nests, with no function of the program's on the way.
const nestings = {
  arrays: [(inner) => [inner], [7], String],
  proxies: [(inner) => new Proxy(inner, {}), { depth: 7 }, (outer) => outer.depth],
  bounds: [(inner) => Object.defineProperty(inner.bind(), "name", { value: "" }), () => 7, (outer) => +{ valueOf: outer }],
};
for (const [name, [wrap, innermost, use]] of Object.entries(nestings)) {
  let value = innermost, endless;
  for (let depth = 0; depth < 1000; depth++) value = wrap(value);
  console.log(name, use(value));
  for (let depth = 0; depth < 30000; depth++) value = wrap(value);
  try {
    endless = use(value) == 7;
  } catch (error) {
    endless = error instanceof RangeError;
  }
  console.log(name, endless);
}
