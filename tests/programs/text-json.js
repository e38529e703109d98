// JSON: shapes that repeat or change, deep nesting, callbacks that interfere, and V8's errors.
const attempt = (action) => {
  try {
    console.log(action());
  } catch (error) {
    console.log(`${error.name}: ${error.message}`);
  }
};
const roundTrip = (text) => attempt(() => JSON.stringify(JSON.parse(text)));

roundTrip('[{"a":1,"b":2},{"a":1.5,"b":"x"},{"a":1,"bb":2},{"b":1,"a":2},{"a":1,"a":2},{"a":1,"0":2},{"a":null,"b":[]}]');
roundTrip('[{"k":1,"\\\\":2},{"k":1,"\\"":2},{"k":1,"\\u0061":2},{"k":1,"Ā":2},{"k":1,"":2},{"__proto__":{"x":1}}]');
roundTrip('[0,-0,1e3,1E-7,123456789,1234567890,-2147483649,0.1,1e999, "\\ud83d\\ude00\\ud83d\\u0000\\/\\t", "12345678\\n"]');
const wide = Object.fromEntries(Array.from({ length: 3000 }, (_, index) => ["key" + index, index]));
console.log(JSON.stringify(JSON.parse(JSON.stringify([wide, wide]))) === JSON.stringify([wide, wide]));

const deep = '[{"a":'.repeat(20000) + "0" + "}]".repeat(20000);
console.log(JSON.stringify(JSON.parse(deep)) === deep);

const changing = { first: { toJSON: () => (delete changing.second, (changing.third = 0.5), "done") }, second: 2, third: 3 };
console.log(JSON.stringify(changing));
console.log(JSON.stringify({ a: [], b: {}, c: [undefined, () => 1, new Number(1)], d: { e: Symbol() }, get f() { return 1; } }, null, "--"));
console.log(JSON.stringify({ 1: 1, b: { b: 2, c: 3 }, c: 4 }, ["b", 1, "b"]), JSON.stringify({ a: 1 }, (key, value) => (key ? key + value : value)));

const sources = [];
JSON.parse(' {"big": 12345678901234567890, "list": [1.0, "\\u0041", 3]} ', function (key, value, { source }) {
  if (key === "0") this[2] = 4;
  sources.push(`${key}=${source}`);
  return value;
});
console.log(sources.join(" "), JSON.stringify({ big: JSON.rawJSON("12345678901234567890") }));

const invalid = String.raw`|{|[1|[1,]|{"a" 1}|{"a":1,}|{"a":1 2}|"abc|"\x"|"\u12"|-|1.|1e|01|tru|tr1|undefined|1 x|[object Object]`;
for (const text of [...invalid.split("|"), '"a\nb"', '{\n "a": 1,\r\n x}', "<!DOCTYPE html><html></html>"]) roundTrip(text);
for (const at of [9, 10, 19, 20]) roundTrip("[".repeat(at) + "x" + " ".repeat(29 - at));

class Link {}
for (const length of [0, 1, 3, 4, 50]) {
  const start = [];
  let end = start;
  for (let index = 0; index < length; index++) end = end[index] = new Link();
  end[length] = start;
  attempt(() => JSON.stringify({ start }));
}
attempt(() => JSON.stringify(1n));
for (const text of ["", "{}", " 1", "1 "]) attempt(() => JSON.rawJSON(text));
