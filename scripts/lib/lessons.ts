// Reads web/lessons into what the page loads. docs/lessons.md describes the files, and
// crates/playground/src/lessons.rs is the other side.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import MarkdownIt from "markdown-it";
import { inProject } from "./project.ts";

/** English, then Chinese. */
type Both = [string, string];

type Code = [name: string, layer: string];

interface Chapter {
  title: Both;
  lessons: { id: string; pane: string; code?: Code; flags: string; fixedFlags?: string }[];
}

interface Program {
  source: string;
  language: "js" | "ts";
  flags: string[];
}

export interface Lesson {
  id: string;
  chapter: Both;
  title: Both;
  html: Both;
  pane: string;
  code?: Code;
  program: Program;
  fixed: Program;
}

/** A line of the program, of the fixed program, or of both. */
interface Line {
  text: string;
  change?: "del" | "ins";
}

const PANES = ["console", "findings", "timeline", "shapes", "code"];
const LAYERS = ["javascript", "syntax", "bytecode", "stubs", "graph", "wasm"];
const FIX_PLACE = "<p>{fix}</p>";

/** Tags in a lesson's text stay text. */
const markdown = new MarkdownIt({ html: false, typographer: true });

function readText(path: string): string {
  return new TextDecoder().decode(readFileSync(path)).replaceAll("\r\n", "\n");
}

function readLine(text: string): Line {
  if (/^\s*\/\/\+( |$)/.test(text)) return { text: text.replace(/\/\/\+ ?/, ""), change: "ins" };
  return /\/\/-\s*$/.test(text) ? { text: text.replace(/\s*\/\/-\s*$/, ""), change: "del" } : { text };
}

function changedFlags(before: string[], after: string[]): Line[] {
  const only = (these: string[], others: string[], change: Line["change"]) =>
    these.filter((flag) => !others.includes(flag)).map((text) => ({ text, change }));
  return [...only(before, after, "del"), ...only(after, before, "ins")];
}

/** The changed lines of code, each run of them between its two neighbours. */
function renderFix(lines: Line[], flags: Line[]): string {
  const code = lines.filter(({ text }) => !/^\s*(\/\/|$)/.test(text));
  const isNear = (index: number) => [-1, 0, 1].some((step) => code[index + step]?.change);
  const [first, last] = [code.findIndex((_, index) => isNear(index)), code.findLastIndex((_, index) => isNear(index))];
  const shown = code.flatMap((line, index) => {
    if (isNear(index)) return [line];
    return index > first && index < last && isNear(index - 1) ? [{ text: "⋯" }] : [];
  });
  const row = ({ text, change }: Line) =>
    `<${change ?? "span"}>${markdown.utils.escapeHtml(text)}</${change ?? "span"}>`;
  return `<pre class="fix">${[...flags, ...shown].map(row).join("")}</pre>`;
}

function renderText(path: string, fix: string): { title: string; html: string } {
  const [, title, body] = /^# (.+)\n([^]*)$/.exec(readText(path)) ?? [];
  if (title === undefined || body === undefined) throw new Error(`${path} must start with "# Its title"`);
  // The pane has the title, one level down. A wide diagram scrolls, so the keyboard must be able to reach it.
  const html = markdown
    .render(body)
    .replaceAll(/(<\/?h)2>/g, "$13>")
    .replaceAll("<pre>", '<pre tabindex="0">');
  if (!html.includes(FIX_PLACE)) throw new Error(`${path} needs a paragraph that is just {fix}`);
  return { title, html: html.replace(FIX_PLACE, () => fix) };
}

function readLesson(root: string, chapter: Both, entry: Chapter["lessons"][number]): Lesson {
  const { id, pane, code } = entry;
  const language = existsSync(join(root, id, "program.ts")) ? "ts" : "js";
  const lines = readText(join(root, id, `program.${language}`))
    .split("\n")
    .map(readLine);
  const version = (without: Line["change"], flags: string): Program => ({
    source: lines.flatMap(({ text, change }) => (change === without ? [] : text)).join("\n"),
    language,
    flags: flags.split(" ").filter(Boolean),
  });
  const [program, fixed] = [version("ins", entry.flags), version("del", entry.fixedFlags ?? entry.flags)];
  const flags = changedFlags(program.flags, fixed.flags);
  if (program.source === fixed.source && flags.length === 0) throw new Error(`The lesson ${id} has no fix`);
  if (!PANES.includes(pane)) throw new Error(`The pane of the lesson ${id} must be one of: ${PANES.join(", ")}`);
  if (code && !LAYERS.includes(code[1]))
    throw new Error(`The layer of the lesson ${id} must be one of: ${LAYERS.join(", ")}`);
  const text = (name: string) => renderText(join(root, id, name), renderFix(lines, flags));
  const [en, zh] = [text("en.md"), text("zh.md")];
  return { id, chapter, title: [en.title, zh.title], html: [en.html, zh.html], pane, code, program, fixed };
}

export function readLessons(root = inProject("web/lessons")): Lesson[] {
  const chapters: Chapter[] = JSON.parse(readText(join(root, "contents.json")));
  return chapters.flatMap(({ title, lessons }) => lessons.map((entry) => readLesson(root, title, entry)));
}
