function fromMouse(x, y) {
  return { x, y };
}
function fromTouch(x, y) {
  return { y, x }; //-
  //+ return { x, y };
}

function distance(point) {
  return Math.abs(point.x) + Math.abs(point.y);
}

const [click, tap] = [fromMouse(3, 4), fromTouch(3, 4)];
console.log("same shape:", %HaveSameMap(click, tap));

function repeat(times) {
  let result;
  for (let i = 0; i < times; i++) result = distance(click);
  return result;
}
console.log(repeat(100_000));
console.log(distance(tap));
