// Classes, functions, wrappers, accessors, odd prototypes and odd keys.
class Point { x = 1; #hidden = 2; static origin = null; get length() { return 1; } }
class Tagged extends Point { get [Symbol.toStringTag]() { return "Tag"; } }
class List extends Array {}
console.log(new Point(), new Tagged(), Point, Tagged, class {}, Point.prototype, Tagged.prototype, List.of(1), new List());
console.log(function named() {}, () => {}, async function a() {}, function* g() {}, async function* ag() {}, Math.max, Map, (function f() {}).bind());
console.log(Object.assign(function f() {}, { a: 1 }), Object.setPrototypeOf(function f() {}, null), Object.setPrototypeOf(class A {}, null));
console.log(new Number(-0), new String("ab"), new Boolean(false), Object(1n), Object(Symbol("s")), Object.assign(new String("a"), { b: 1, 5: 2 }));
console.log(new (class Money extends Number {})(3), new (class Day extends Date {})(0), Object.assign(new Date(0), { a: 1 }), Object.assign(/x/g, { a: 1 }));
console.log({ get a() { throw 1; }, set b(_) {}, get c() { return 1; }, set c(_) {} }, Object.defineProperty([1], 1, { get() {}, enumerable: true }));
console.log(Object.create(null), Object.assign(Object.create(null), { a: 1 }), Object.create(Object.create(null)), Object.create({ a: 1 }));
console.log(Object.setPrototypeOf([1], null), Object.setPrototypeOf(new Map([[1, 2]]), null), Object.setPrototypeOf(new Date(0), null), Object.prototype);
console.log({ "a-b": 1, 2: 2, $: 3, _a1: 4, "": 5, ["__proto__"]: 6, é: 7, [Symbol("a\nb")]: 8, "it's": 9, [Symbol.toStringTag]: "own" });
console.log(["it's", `"it's"`, "`\"it's\"`", "'\"${", "\0\b\t\n\v\f\r\x1b\x7f\x9f\\", "\ud800 \udc00 \ud83d\ude00"]);
console.log((function () { return arguments; })(1, "a"), (function* () {})(), [].values(), "a"[Symbol.iterator](), Reflect, new WeakRef(Point));
console.log({ a: { b: { c: { d: 1 }, e: [1], f: [], g: {}, h: new Point(), i: Object.assign(Object.create(null), { a: 1 }), j: Point, k: new Map([[1, 1]]), l: /x/ } } });
console.log(new Proxy({ a: 1 }, { get() { throw 1; }, ownKeys() { throw 1; } }), [new Proxy(new Proxy([1], {}), {})], new Proxy(function f() {}, {}));
const revocable = Proxy.revocable({}, {});
revocable.revoke();
console.log(revocable.proxy, "%o");
console.log("%o %o", new Proxy({ a: 1 }, {}), new Tagged());
console.log("%o", function f(a) { "use strict"; });
console.log(new Map([[{ a: 1 }, new Set([[1]])]]).entries(), new Set([1]).values(), new Set("a").entries(), new Map().keys(), new WeakSet(), new Set());
console.log(new Uint8Array(2), new BigInt64Array(1), new Float32Array(), new ArrayBuffer(3), new DataView(new ArrayBuffer(4), 1), new ArrayBuffer(0));
const detached = new ArrayBuffer(1);
detached.transfer();
console.log(detached, new ArrayBuffer(101), "%o");
console.log("%o", new Int8Array(1));
const custom = Symbol.for("nodejs.util.inspect.custom");
class Box { [custom](depth, options, inspect) { return `Box<${depth} ${inspect([this.value], options)}\n${options.stylize("x", "special")}>`; } }
console.log({ box: new Box() }, { [custom]: () => ({ other: 1 }) }, Box.prototype);
console.dir({ a: { b: { c: { d: { e: 1 } } } }, z: 1, m: "long text" }, { depth: null, sorted: true, maxStringLength: 4 });
console.dir({ a: [1, 2, 3], b: { c: 1 } }, { depth: 0 });
console.dir([[1, 2, 3]], { compact: false, maxArrayLength: 1 });
console.dir("text");
console.log(Number.prototype, String.prototype, Array.prototype, Map.prototype, Error.prototype);
