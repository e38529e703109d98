// `step` never changes, so its load is immutable. `count` does. `tries` is not captured.
function counter(step) {
  let count = 0, tries = 0;
  return () => count += step;
}
