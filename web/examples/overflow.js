// JavaScript has only doubles,
// but integer instructions are faster while results fit.
//zh JavaScript 只有浮点数，但只要结果放得下，整数指令就更快。
function square(n) {
  return n * n;
}

for (let i = 0; i < 100_000; i++) square(i % 1000);
console.log(square(46_340));

// This result needs more than 32 bits.
//zh 这个结果超出了 32 位。
console.log(square(46_341));

// Hot again, square is recompiled with floating point,
// and does not deopt twice.
//zh 再次变热后，square 会改用浮点运算重新编译，不会第二次去优化。
for (let i = 0; i < 100_000; i++) square(i);
console.log(square(1_000_000));
