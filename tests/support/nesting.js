// Each kind of nesting, as what stands at the start and at the end of one level.
const EXPRESSIONS = {
  parentheses: ["(", ")"],
  arrays: ["[", "][0]"],
  objects: ["({ a: ", " }).a"],
  calls: ["Math.abs(", ")"],
  callbacks: ["call(function () { return ", "; })"],
  "arrow callbacks": ["call(() => { if (call) { const value = ", "; return value; } })"],
  "functions called at once": ["(function () { return ", "; })()"],
  "arrow functions": ["((a: number): number => ", ")(1)"],
  methods: ["({ m() { return ", "; } }).m()"],
  classes: ["new (class { m() { return ", "; } })().m()"],
  conditionals: ["!call ? 1 : ", ""],
  templates: ["`${", "}`"],
  "unary operators": ["- - ", ""],
  assignments: ["result = ", ""],
  "method chains": ["", ".valueOf()"],
  casts: ["<number>(", " as number)"],
};
const STATEMENTS = {
  blocks: ["{ let a; ", "}"],
  declarations: ["function f() { ", "} f();"],
  "async functions": ["(async () => { ", "await 0; })();"],
  ifs: ["if (call) { ", "}"],
  "else ifs": ["if (!call) {} else ", ""],
  loops: ["for (const a of [1]) { ", "}"],
  switches: ["switch (1) { case 1: ", "}"],
  "try blocks": ["try { ", "} finally {}"],
  namespaces: ["namespace N { ", "}"],
};

const nest = ([open, close], middle, depth) => open.repeat(depth) + middle + close.repeat(depth);
const expression = (pair) => (depth) => `result = ${nest(pair, "(7)", depth)};`;
const statement = (pair) => (depth) => nest(pair, "result = 7;", depth);
const each = (table, form) => Object.entries(table).map(([kind, pair]) => [kind, form(pair)]);

/** For each kind, a function from a depth to TypeScript that prints the kind and then 7. */
export const NESTINGS = [
  ...each(EXPRESSIONS, expression),
  ...each(STATEMENTS, statement),
  ["patterns", (depth) => `${nest(["[", "]"], "result", depth)} = "7";`],
  ["types", (depth) => `const typed: ${nest(["Array<{ a: ", " }>"], "number", depth)} = []; result = 7;`],
  ["groups in a regular expression", (depth) => `result = /${nest(["(", ")"], "7", depth)}/.exec("7")[0];`],
].map(([kind, form]) => [
  kind,
  (depth) => `var call = (f) => f(), result = 0;\n${form(depth)}\nconsole.log("${kind}", String(result));\n`,
]);
