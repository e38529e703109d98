// Any hash will do, as long as it stays in bounds.
//zh 用哪种哈希都行，只要结果不会无限增大。
function hash(text) {
  let h = 0;
  for (let i = 0; i < text.length; i++) {
    h = (h * 31 + text.charCodeAt(i)) % 1_000_000_007; //-
    //+ h = (Math.imul(h, 31) + text.charCodeAt(i)) | 0;
  }
  return h;
}

function repeat(text, times) {
  let result;
  for (let i = 0; i < times; i++) result = hash(text);
  return result;
}

// With a short text every result is a small integer.
//zh 文本很短时，每个结果都是小整数。
console.log(repeat("tea", 50_000));
console.log(repeat("a pot of jasmine tea, for two", 50_000));
