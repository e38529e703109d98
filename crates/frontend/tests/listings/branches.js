// Comparisons fuse with their jumps, and dead code is dropped.
function f(a, b) {
  while (true) {
    if (a < b && typeof a !== "string" || b == null) return a;
    a++;
  }
  return b;
}
