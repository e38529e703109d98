// Delegating many times in a row, or with many requests waiting, takes no stack.
function* many() { for (let i = 0; i < 50000; i++) yield* []; yield "end"; }
console.log([...many()].join());
async function* count() { for (let i = 0; i < 30000; i++) yield i; }
const counter = count();
Promise.all(Array.from({ length: 30001 }, () => counter.next())).then((all) => console.log(all[29999].value, all[30000].done));
let chain = Promise.resolve(0);
for (let i = 0; i < 50000; i++) chain = chain.then((n) => n + 1);
chain.then((n) => console.log(n));
