// Dense integer cases use a table.
function f(x) {
  switch (x) { case -1: return "a"; case 0: case 1: return "b"; case 3: x++; }
  return x;
}
