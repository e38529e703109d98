// Results go straight into variables, and small constants ride in the instruction.
function f(a, b) {
  let x = a + b * 2;
  x = 3 * x - 1;
  return x;
}
