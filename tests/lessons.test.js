// The lessons tell the truth, about jitscope and about V8.
import assert from "node:assert/strict";
import { availableParallelism } from "node:os";
import { describe, it } from "node:test";
import { readLessons } from "../scripts/lib/lessons.ts";
import { execute, folderWith, jitscope } from "./support/command.js";
import { assertInOrder } from "./support/examples.js";
import { CLAIMS } from "./support/lesson-claims.js";
import { onJitscope, onV8 } from "./support/observe.js";

const LESSONS = readLessons();
const v8Options = (await execute(process.execPath, ["--v8-options"])).stdout;

async function check(test, observe, { program, fixed }, claims, moreFlags) {
  const run = async (version, flags) => ({ ...(await observe(test, version, flags)), source: version.source });
  const another = (source, ...flags) => run({ source, language: program.language, flags });
  const [before, after] = [await run(program, moreFlags), await run(fixed, moreFlags)];
  for (const claim of claims) await claim?.(before, after, another);
}

it("has claims for every lesson", () => {
  assert.deepEqual(
    LESSONS.map(({ id }) => id),
    Object.keys(CLAIMS),
  );
});

it("says the same in both languages, as far as code, figures and structure show", () => {
  const outline = (html) => html.match(/<(h3|table|tr|blockquote|pre|p)\b/g);
  const code = (html) => new Set(html.match(/<code>.*?<\/code>/g));
  for (const { id, html, title, program, fixed } of LESSONS) {
    assert.deepEqual(outline(html[1]), outline(html[0]), id);
    assert.deepEqual([...code(html[0]).difference(code(html[1]))], [], id);
    assert.match(title[1], /\p{Script=Han}/u, id);
    assert.doesNotMatch(html.join(), /\*\*/, id);
    for (const { source } of [program, fixed]) {
      // E for a line of English comment, and C for one of Chinese.
      const lines = source
        .split("\n")
        .map((line) => (/^ *\/\/zh /.test(line) ? "C" : /^ *\/\//.test(line) ? "E" : " "));
      assert.match(lines.join(""), /^(E+C+| )*$/, id);
    }
  }
});

describe("a lesson's claims", { concurrency: availableParallelism() }, () => {
  for (const lesson of LESSONS) {
    const { shows, both, here, v8, flags, v8Defaults = [] } = CLAIMS[lesson.id] ?? {};

    it(`${lesson.id} holds on jitscope`, async (test) => {
      await check(test, onJitscope, lesson, [both, here], flags);
      const file = `app.${lesson.program.language}`;
      const cwd = folderWith(test, { [file]: lesson.program.source });
      assertInOrder((await jitscope(["--allow-natives-syntax", ...lesson.program.flags, file], { cwd })).stdout, shows);
    });

    it(`${lesson.id} holds on V8`, async (test) => {
      await check(test, onV8, lesson, [both, v8]);
      for (const setting of v8Defaults) assert.ok(v8Options.includes(`default: ${setting}\n`), setting);
    });
  }
});

describe("a lesson's files", () => {
  const text = "# Title\n\nText.\n\n{fix}\n";
  const read = (test, files, entry) => {
    const contents = [{ title: ["A", "甲"], lessons: [{ id: "a", pane: "code", flags: "", ...entry }] }];
    const usual = { "a/en.md": text, "a/zh.md": text, "a/program.js": "one(); //-\n//+ two();\n" };
    return readLessons(folderWith(test, { "contents.json": JSON.stringify(contents), ...usual, ...files }))[0];
  };

  it("may have a byte-order mark and CRLF", (test) => {
    const saved = (content) => `\ufeff${content.replaceAll("\n", "\r\n")}`;
    const lesson = read(test, { "a/zh.md": saved(text), "a/program.js": saved("one(); //-\n//+ two();\n") });
    assert.deepEqual(lesson, read(test, {}));
    assert.deepEqual([lesson.program.source, lesson.fixed.source], ["one();\n", "two();\n"]);
  });

  it("cannot hold HTML or a script", (test) => {
    const { html } = read(test, {
      "a/en.md": `${text}\n<img src=x> [link](javascript:alert(1))`,
      "a/program.js": '//+ f("<img src=x>", "$&");\n',
    });
    assert.doesNotMatch(html[0], /<img|<a/);
    assert.match(html[0], /<ins>f\(&quot;&lt;img src=x&gt;&quot;, &quot;\$&amp;&quot;\);<\/ins>/);
  });

  it("are refused, by name, when something is missing", (test) => {
    assert.throws(() => read(test, { "a/zh.md": "No title" }), /zh\.md must start with/);
    assert.throws(() => read(test, { "a/en.md": "# Title\n\nText." }), /en\.md needs .*\{fix\}/);
    assert.throws(() => read(test, { "a/program.js": "one();" }), /lesson a has no fix/);
    assert.throws(() => read(test, {}, { pane: "graph" }), /pane of the lesson a must be/);
    assert.throws(() => read(test, {}, { code: ["one", "ir"] }), /layer of the lesson a must be/);
  });
});
