function totalSize(files) {
  let total = 0;
  // files[i].size is one site, with one cache.
  //zh files[i].size 是一个访问点，只有一个缓存。
  for (let i = 0; i < files.length; i++) total += files[i].size;
  return total;
}

const kinds = ["text", "image", "audio", "video", "font"];
function makeFile(i) {
  const kind = kinds[i % kinds.length];
  // Five kinds of file, and a shape for each. //-
  //zh 五种文件，各有一种形状。 //-
  return { size: i, [kind]: true }; //-
  //+ // What varies is now a value, not a property's name.
  //+ //zh 现在变化的是属性的值，而不是属性名。
  //+ return { size: i, kind };
}

const files = Array.from({ length: 100 }, (_, i) => makeFile(i));

function repeat(times) {
  let result;
  for (let i = 0; i < times; i++) result = totalSize(files);
  return result;
}
console.log(repeat(50_000));
