// Small functions are copied into their callers: inlining.
//zh 小函数会被复制到调用者中，这叫内联。
const point = (x, y) => ({ x, y });
const dot = (a, b) => a.x * b.x + a.y * b.y;

// The optimizer then sees that no point leaves the loop,
// and never allocates them: escape analysis.
//zh 随后优化器发现没有一个点会离开循环，于是根本不分配它们，这叫逃逸分析。
function project(count) {
  let total = 0;
  for (let i = 0; i < count; i++) {
    total += dot(point(i % 5, 1), point(2, i % 3));
  }
  return total;
}
console.log(project(3_000_000));

// Try it: turn off --turbo-escape under Options.
// Garbage collections appear in the log.
//zh 试一试：在“选项”中关闭 --turbo-escape，日志里就会出现垃圾回收。
