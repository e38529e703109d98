// The `finally` block exists once. A token says how to go on from it.
function f(a, g) {
  try { if (a) return 1; } finally { g(); }
}
