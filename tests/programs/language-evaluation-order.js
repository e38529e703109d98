// Variables in registers keep the value that they had when they were read, and a failed assignment changes nothing.
function operands() {
  let a = 1, o = { n: 1 }, i = 0;
  const first = o, list = [0, 0];
  const sum = a + (a = 10) + a++ + a;
  o.n = (o = { n: 5 }).n;
  list[i] = i = 1;
  a += (a = 100);
  a = a++;
  return [sum, first.n, list.join(), a].join(" ");
}
function partial() {
  let x = "old";
  const fail = () => { throw 0; };
  for (const attempt of [0, 1, 2, 3]) {
    try {
      if (attempt === 0) x = 1 && fail();
      else if (attempt === 1) x = [...[1], fail()];
      else if (attempt === 2) x = { a: 1, [fail()]: 2 };
      else x = `a${fail()}`;
    } catch {}
  }
  x = [x, x && x, { x, ...{ y: x } }.y];
  return x.join();
}
function patterns() {
  let a = { a: 1, b: 2 }, b, i = 0;
  ({ a, b } = a);
  const list = [7, 8];
  [a, b] = [b, a];
  [list[i], i, list[i]] = [1, 1, 2];
  let f = (x) => "first " + x;
  return [a, b, list.join(), f((f = null, 1))].join(" ");
}
function subject() {
  let x = 1;
  switch (x) { case (x = 2): return "wrong"; case 1: return "kept"; }
}
function exits() {
  const log = [];
  const open = (name) => ({ [Symbol.iterator]: () => ({ next: () => ({}), return() { log.push(name); return {}; } }) });
  outer: for (let turn = 0; turn < 2; turn++) {
    for (const a of open("a")) {
      try {
        for (const b of open("b")) { if (turn === 0) continue outer; return log; }
      } finally { log.push("finally"); }
    }
  }
}
console.log(operands(), partial(), patterns(), subject(), exits().join());

const values = Array.prototype[Symbol.iterator];
let p = 1, q = 2;
Array.prototype[Symbol.iterator] = function* () { yield "x"; yield "y"; };
[p, q] = [q, p];
Array.prototype[Symbol.iterator] = values;
console.log(p, q);
