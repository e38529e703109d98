const words = Array.from({ length: 500 }, (_, i) => `word${i}`);
words.push("constructor");

function tally(words) {
  // Each new word is a new property. //-
  //zh 每个新单词都是一个新属性。 //-
  const counts = {}; //-
  for (const word of words) { //-
    counts[word] = (counts[word] ?? 0) + 1; //-
  } //-
  //+ const counts = new Map();
  //+ for (const word of words) {
  //+   counts.set(word, (counts.get(word) ?? 0) + 1);
  //+ }
  return counts;
}

for (let i = 0; i < 500; i++) tally(words);
const counts = tally(words);
console.log("fast properties:", %HasFastProperties(counts)); //-
console.log("constructor:", counts["constructor"]); //-
//+ console.log("constructor:", counts.get("constructor"));
