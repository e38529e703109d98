// The JavaScript that stands for a TypeScript source does in Node what the source does on the engine.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { it } from "node:test";
import { readFileSync } from "node:fs";
import { readCorpus } from "./support/corpus.js";
import { eraseTypes, record } from "./support/inspector.js";

function runInNode(input) {
  const { status, stdout, stderr } = spawnSync(process.execPath, ["-"], { input, encoding: "utf8" });
  assert.equal(status, 0, `${stderr}\n${input}`);
  return stdout;
}

for (const { name, path, recorded } of readCorpus("programs", ".out").filter((one) => one.path.endsWith(".ts"))) {
  it(`erases ${name}`, () => assert.equal(runInNode(eraseTypes(readFileSync(path, "utf8"))), recorded));
}

const HAZARDS = {
  "a cast before a line that could continue it": `const f = (x: any) => console.log("called");
    let a = f as any
    (console.log("next"))
    const b = function () { return 1 }
    type T = number
    interface I {}
    [1, 2].forEach((n) => console.log(n, typeof b))`,
  "a type before what would be a directive": `function f() { type T = 1;\n "use strict"; return typeof this }
    console.log(f())`,
  "casts that group, and that part words": `const n = 2, o: any = { a: 1 };
    console.log(1 + n as number - 3, -<number>-n, typeof<any>n, "a"!in o, (() => <any>{ a: 1 })(), o!.a!);
    (o.a as number)++; (<any>o).b = o satisfies object; console.log(o.a)`,
  "types that span lines": `function make() { return <T,
    U>
    (x: T, y?: U)
    : {
      x: T } => ({ x }) }
    const g = async <T,>(x: T): Promise<T> => x;
    function h(this: Window, ...rest: number[]): asserts this {}
    let late!: number; try { throw 1 } catch (e: unknown) { late = 2 }
    console.log(make()(1), g.length, h.length, late, new Map<string, Array<number>>().size, make!?.<1>().length)`,
  "class members": `interface I {} const key = "k";
    abstract class A<T> extends Object implements I, Iterable<T> {
      [index: string]: unknown
      get: any
      x = 1
      public [key]?: number = 2
      y = 3
      private *[Symbol.iterator]() { yield 1 }
      declare gone: number; abstract absent(): void; protected static readonly s = 4; z!: string
      public override toString?(): string { return "A" }
      readonly readonly = 5; static async private() {}
    }
    class B extends A<number> { absent() {} }
    console.log(JSON.stringify(Object.entries(new B())), [...new B()], (B as any).s, typeof B.private)`,
  "parameter properties": `class A { first = 0; constructor(public a = 1, readonly b?: number) {} }
    class B extends A { constructor(private c: number, flag: boolean) {
      if (flag) super(2); else super(3)
      class Inner extends A { constructor() { super(9) } }
      console.log(new Inner()) } }
    class C extends A { constructor(protected d: number) { const self = super(); console.log(self) } }
    console.log(new B(4, true), new B(5, false), new C(6))`,
  "names that a namespace hides or shares": `namespace N {
      export let x = 1, unset: number, [p, ...q] = [2, 3], { r, s: [t] = [5] } = { r: 4 } as any
      export declare const ambient: number;
      export function f(N: number) { ({ x } = { x: x + N }); return { x, N } }
      export const g = (x: number) => { for (let p = 0; p < 1; p++) switch (r) { case 4: let r = 7; return x + p + r } };
      export namespace N { export const inner = x }
      export import Alias = N.inner
    }
    console.log(N.f(10), N.g(1), N.p, N.q, N.t, N.N.inner, N.Alias, "ambient" in N)`,
  enums: `declare const enum D { Minus = -2, Text = "a\\"\\n\\ud800*/" }
    const enum C { A = 1 << 3, B } enum E { E = 1, F = E + 1, G, "h i" = \`\${G}\`.length, }
    { enum E { Block = 7 } console.log(E) }
    console.log(1-D.Minus, D.Minus ** 2, JSON.stringify(D["Text"]), C.B.toFixed(1), C[8], E)`,
  "a module with only types to import and export": `import type { A } from "missing";
    import { B, type C } from "missing"; import D, * as All from "missing";
    export type { A }; export interface I {} export default interface J {} export declare const v: B;
    console.log(this, (function () { return this })())`,
  "exports of values and types together": `type T = 1; const v = 1; export { T, v, type T as U };
    export enum E { A } export enum E { B = 2 } export function f(): void; export function f() {}
    export namespace f { export const n = 3 } export default abstract class K {} console.log(E, f.n)`,
  "a file as people save it": `\uFEFF// 注释 😀\r\ninterface 点 { x: number }\r\nconst 值: 点 = { x: 1 };\r\nconsole.log(值)\r\n`,
  "long chains": `const n: number = ${"1 + ".repeat(20_000)}(1 as number); console.log(n)`,
};

for (const [name, source] of Object.entries(HAZARDS)) {
  it(`keeps the meaning of ${name}`, async () => {
    const { outcome, events } = await record(source, { language: "ts" });
    assert.equal(outcome, "finished", events.at(-1).text);
    const printed = events.filter(({ event }) => event === "console").map(({ text }) => `${text}\n`);
    assert.equal(runInNode(eraseTypes(source)), printed.join(""));
  });
}

it("keeps layout, comments and natives, and drops unused imports", () => {
  const source = `import a, { b, type C, d } from "m";\n// Adds.\ntype N = number;\nfunction f(x: N) {\n  return d(x);\n}\n%DebugPrint(f);\n`;
  assert.equal(
    eraseTypes(source),
    `import { d } from "m";\n// Adds.\nfunction f(x) {\n  return d(x);\n}\n%DebugPrint(f);\n`,
  );
});

it("says where a syntax error is", () => {
  assert.throws(() => eraseTypes("let a: number = 1;\nlet 名 = ;"), /^Error: SyntaxError: .* \(2:9\)$/);
});
