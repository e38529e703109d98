// Compiling takes time, so code has to earn it by running often.
//zh 编译需要时间，所以代码得靠频繁运行来赢得编译的机会。
function cold(n) {
  return n + 1;
}
function warm(n) {
  return n + 2;
}
function hot(n) {
  return n + 3;
}

// A few calls stay in the interpreter.
//zh 只调用几次的函数留在解释器中。
console.log("cold:", cold(cold(0)));

// A few hundred earn baseline code, which is quick to make.
//zh 调用几百次就会得到基线代码，它生成得很快。
let total = 0;
for (let i = 0; i < 300; i++) total = warm(total);
console.log("warm:", total);

// Thousands earn the optimizer, which bets on the types seen so far.
//zh 调用成千上万次才会用上优化器，它根据已经见过的类型来下注。
for (let i = 0; i < 100_000; i++) total = hot(total);
console.log("hot:", total);
