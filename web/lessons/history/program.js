// In 2015 this function would never have been optimized. //-
//zh 在 2015 年，这个函数永远不会被优化。 //-
function total(lines) { //-
  let sum = 0; //-
  try { //-
    for (const line of lines) sum += line.price; //-
  } catch { //-
    return -1; //-
  } //-
  return sum; //-
} //-
//+ // The advice of the time: no for-of, and the try elsewhere.
//+ //zh 当年的建议：不用 for-of，并把 try 挪到别处。
//+ function addUp(lines) {
//+   let sum = 0;
//+   for (let i = 0; i < lines.length; i++) sum += lines[i].price;
//+   return sum;
//+ }
//+ function total(lines) {
//+   try { return addUp(lines); } catch { return -1; }
//+ }

const lines = [];
for (let price = 0; price < 50; price++) lines.push({ price });

function repeat(times) {
  let result;
  for (let i = 0; i < times; i++) result = total(lines);
  return result;
}
console.log(repeat(50_000));
