const rows = [["tea", 3], ["rice", 12], ["tofu", 5]];

function toCsv() {
  return rows.join("\n");
}
function toJson() {
  return JSON.stringify(rows);
}
// Nothing calls this one, so it never gets bytecode.
//zh 这个函数没人调用，所以永远不会生成字节码。
function toHtml() {
  return `<pre>${toCsv()}</pre>`;
}

// Only one format is used, but two are computed. //-
//zh 只用到一种格式，却计算了两种。 //-
const formats = { csv: toCsv(), json: toJson() }; //-
console.log(formats.csv); //-
//+ // Keep the functions, and call the one that is needed.
//+ //zh 只保存函数，用到哪个再调用哪个。
//+ const formats = { csv: toCsv, json: toJson };
//+ console.log(formats.csv());
