// A plain array is walked by index, and anything else by the protocol, around one copy of the body.
function sum(list) {
  let total = 0;
  for (const x of list) total += x;
  return total;
}
