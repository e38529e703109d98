// This function is called only once,
// so optimizing its next call would be no help.
//zh 这个函数只被调用一次，所以等下次调用再优化毫无用处。
function sumArray(numbers) {
  let total = 0;
  // On-stack replacement (OSR) compiles it meanwhile,
  // and jumps in mid-loop.
  //zh 栈上替换（OSR）在循环运行期间编译它，并从循环中途跳入优化代码。
  for (let i = 0; i < numbers.length; i++) {
    total += numbers[i];
  }
  return total;
}

const numbers = new Int32Array(5_000_000).fill(3);
console.log(sumArray(numbers));

// Try it: turn on --jitless under Options, and compare the times.
//zh 试一试：在“选项”中打开 --jitless，比较用时。
