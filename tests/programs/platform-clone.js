// structuredClone keeps shared parts and cycles, drops prototypes, and refuses what it cannot copy.
const shared = { n: 1 }, buffer = new ArrayBuffer(8);
const original = {
  shared: [shared, shared], holes: Object.assign([1, , 3, ,], { extra: true }), date: new Date(5), regexp: Object.assign(/a/gi, { lastIndex: 3 }),
  map: new Map([[shared, new Set([shared, 2n])]]), wrappers: [Object(1), Object("s"), Object(false), Object(1n)],
  instance: new (class Point { x = 1; #y = 2; get z() { return 3; } })(), bare: Object.create(null), [Symbol("dropped")]: 1,
  views: [new Uint16Array(buffer, 2, 2).fill(7), new DataView(buffer, 4)], get computed() { return "value"; }, ["__proto__"]: 1,
};
original.self = original;
const copy = structuredClone(original);
console.dir(copy, { depth: 4 });
console.log(copy.shared[0] === copy.shared[1], copy.shared[0] !== shared, copy.map.has(copy.shared[0]), copy.regexp.lastIndex);
console.log(copy.views[0].buffer === copy.views[1].buffer, copy.views[0].buffer !== buffer, structuredClone(-0), structuredClone(undefined));

const failure = Object.assign(new (class Mine extends RangeError {})("message", { cause: shared }), { code: 1 });
const error = structuredClone(failure);
console.log(error.constructor.name, error.message, error.cause, error.code, error.stack === failure.stack);
const exception = structuredClone(new DOMException("message", "AbortError"));
console.log(exception instanceof DOMException, exception.name, exception.message);

const order = [];
const spy = (name, value) => ({ get [name]() { order.push(name); return value; } });
structuredClone([spy("a", spy("b", 1)), new Map([[spy("c", 1), spy("d", 1)]]), { get first() { delete this.second; }, second: spy("never", 1) }]);
console.log(order.join());

const resizable = new ArrayBuffer(2, { maxByteLength: 8 }), tracking = structuredClone(new Uint8Array(resizable));
tracking.buffer.resize(6);
console.log(tracking.length, resizable.byteLength);
const moved = structuredClone({ view: new Uint8Array(buffer) }, { transfer: [buffer] });
console.log(buffer.detached, moved.view);

let list = null;
for (let i = 0; i < 1000; i++) list = { next: list };
let length = 0;
for (list = structuredClone(list); list; list = list.next) length++;
console.log(length);

for (const [value, options] of [[() => 1], [{ s: Symbol("s") }], [new WeakMap()], [Promise.resolve()], [new Proxy({}, {})], [buffer],
  [1, { transfer: [{}] }], [1, { transfer: [resizable, resizable] }], [() => 2, { transfer: [resizable] }]]) {
  try { structuredClone(value, options); } catch (error) { console.log(error.name, error.code, error.message); }
}
console.log(resizable.detached);
