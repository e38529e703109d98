// The JIT never sees TypeScript's types.
// It bets on the values that really arrive.
//zh JIT 看不到 TypeScript 的类型，它只根据实际出现的值来下注。
function sum(a: number, b: number): number {
  return a + b;
}

// 100,000 calls with integers make sum hot,
// and it is compiled for integers alone.
//zh 用整数调用 100,000 次后 sum 变热，被编译成只处理整数的代码。
let total = 0;
for (let i = 0; i < 100_000; i++) {
  total = sum(total, i % 10);
}
console.log("integers:", total);

// A cast gets strings past the type checker.
// The bet is lost: a deoptimization.
//zh 类型断言让字符串骗过了类型检查。下注失败，于是发生去优化。
const left = "de" as unknown as number;
const right = "opt" as unknown as number;
console.log("strings:", sum(left, right));

// Try it: pass 0.5 instead of the strings, and press Run.
//zh 试一试：把字符串换成 0.5，再点击“运行”。
