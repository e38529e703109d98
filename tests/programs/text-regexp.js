// The methods around a match, on pristine and on modified regular expressions, cold and hot.
const show = (...values) => console.log(JSON.stringify(values));
const attempt = (action) => {
  try {
    show(action());
  } catch (error) {
    console.log(`${error.name}: ${error.message.slice(-90)}`);
  }
};

class Modified extends RegExp {}
const subject = "2024-05-17, 😀 1999-12-31";
const patterns = [/(?<year>\d+)-(\d+)(x)?/g, /(\d)(\d)(\d)(\d)/, /(\d)(-)?/g, /(?:)/gu, /\d/gy, /$/g, /(,)|(😀)/g];
const results = (make) =>
  patterns.map((pattern) => [
    subject.match(make(pattern)),
    subject.search(make(pattern)),
    subject.split(make(pattern), 9),
    subject.replace(make(pattern), "[$1|$2|$03|$10|$<year>|$<none>|$$|$&|$0|$]"),
    subject.slice(0, 12).replace(make(pattern), "$`$'"),
    subject.replace(make(pattern), (...parts) => parts.length + typeof parts.at(-1) + parts[1] + parts.at(-2).length),
  ]);
const expected = JSON.stringify(results((pattern) => pattern));
console.log(expected);
show(JSON.stringify(results((pattern) => new Modified(pattern))) === expected);
for (let round = 0; round < 200; round++) results((pattern) => pattern);
show(JSON.stringify(results((pattern) => pattern)) === expected);

const long = "x".repeat(400);
show((long + "ab" + long).replace(/a(b)/, "$1Ā").slice(398, 404), "aXbX".replaceAll("X", (text, at) => text + at));
show([..."a1b22".matchAll(/\d+/dg)].map((match) => [match[0], match.index, match.indices]));

/(b)(x)?(c)/.test("abcd");
/never/.test("other");
show(RegExp.$1, RegExp.$2, RegExp.$9, RegExp.lastMatch, RegExp.lastParen, RegExp.leftContext, RegExp["$'"], RegExp.input);
show(new RegExp("\n/[/]\\\n").source, RegExp.escape("1.5 a-b\n"), /[\c1]\400/.test("\x11 0"), /(é)\1/i.test("éÉ"));

for (const filler of ["1x", "1Ā"]) {
  const text = `5%${filler.repeat(20)}123%${filler.repeat(9)}%7%`;
  show(text.match(/\d\d?%/g), text.match(/(^|[^x])(?:%)/g), text.match(/(?<=\d).{0,3}%/g), text.search(/\d\d?#/));
}

const nest = (depth) => (depth === 0 ? "" : "a".replace(/a/, () => nest(depth - 1) + "b"));
show(nest(400).length);

// Cutting tokens off the front, backtracking over a long subject, and very wide or deep patterns.
let rest = "word 12 ".repeat(20000);
let tokens = 0;
for (let match; (match = /^\d+/.exec(rest) ?? /^\w+|^\s/.exec(rest)); tokens++) rest = rest.slice(match[0].length);
show(tokens, /^(?:(a)|(b))*c/.exec("ab".repeat(200000) + "c").slice(1));
const many = new RegExp(`\\b(?:${Array.from({ length: 20000 }, (_, index) => "w" + index).join("|")})\\b`);
show(many.exec("w w19999 ")[0], new RegExp("(".repeat(200) + "a" + ")*".repeat(2) + ")".repeat(198)).exec("aa").length);

for (const source of ["(", ")", "[", "*", "a{2,1}", "[b-a]", "\\", "(?<a>.)(?<a>.)", "(?<1>.)", "\\k<a>(?<b>.)", "(?x)"]) {
  attempt(() => new RegExp(source));
}
for (const source of ["\\-", "\\p{Foo}", "\\u{110000}", "}", "a{", "[\\d-a]", "[\\c]", "\\00"]) {
  attempt(() => new RegExp(source, "u"));
}
attempt(() => new RegExp("a", "gg"));
attempt(() => eval("if (false) /(/g"));
attempt(() => eval("/a/uv"));
attempt(() => "a".replaceAll(/a/, () => ""));

RegExp.prototype.exec = () => null;
show(/a/.test("a"), "a".replace(/a/, "b"), "a".replace(/a/, () => "b"), "a".match(/a/g), "bab".split(/a/));
