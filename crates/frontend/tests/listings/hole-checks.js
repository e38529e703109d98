// Only a use that may run before the declaration is checked.
function f() {
  const early = () => x;
  const x = 1;
  const late = () => x;
}
