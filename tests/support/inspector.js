// Runs a program with its compilations recorded, and asks the inspector about it as the Code pane does.
import { readFileSync } from "node:fs";
import { inProject } from "../../scripts/lib/project.ts";
import { refuseImport, Session } from "../../web/engine/session.ts";
import { instantiate } from "../../web/inspector/instance.ts";

const compile = (name) => new WebAssembly.Module(readFileSync(inProject("build", name)));
const [engine, inspector] = [compile("engine.wasm"), compile("inspector.wasm")];

/** Throws the source's syntax error, if it has one. */
export const eraseTypes = (source) => instantiate(inspector).eraseTypes(source);

/** `modules` are the bytes of each wasm module that the engine made the host compile. */
export async function record(text, { language = "js", flags = [] } = {}) {
  const [name, modules, { Module }] = [`app.${language}`, [], WebAssembly];
  let lines = "";
  const host = { write: (more) => (lines += more), loadModule: refuseImport };
  const session = new Session(engine, ["--allow-natives-syntax", "--record-compiles", ...flags], "capped", host);
  const construct = (_, [bytes]) => new Module((modules[modules.length] = Buffer.from(bytes)));
  WebAssembly.Module = new Proxy(Module, { construct });
  const outcome = await session.run({ name, text }, language).finally(() => (WebAssembly.Module = Module));

  const pane = new (instantiate(inspector).Inspector)(name, text, language === "ts");
  pane.follow(lines);
  const listings = {};
  /** The answer, with each layer's `lines` and the text that is `selected` in it and in the source. */
  function ask(action, layers = [], settings = {}) {
    const request = { action, layers, is_chinese: false, filter: "", ...settings };
    const answer = JSON.parse(pane.ask(JSON.stringify(request)));
    Object.assign(listings, Object.fromEntries(answer.listings));
    const strong = (whole, highlights) => highlights.filter((it) => it[2]).map(([from, to]) => whole.slice(from, to));
    const selected = { source: strong(text, answer.source_highlights) };
    for (const [layer, highlights] of answer.highlights) selected[layer] = strong(listings[layer].text, highlights);
    const facts = Object.fromEntries(answer.frame.details.facts.map((fact) => [fact.term, fact.text]));
    return { ...answer.frame, listings, selected, facts };
  }
  return {
    outcome,
    events: JSON.parse(`[${lines.trim().split("\n")}]`),
    modules,
    ask,
    measure: (event) => pane.measure(JSON.stringify(event)),
    module: () => Buffer.from(pane.module()),
    /** Puts the caret at the start of `piece`, in a layer's listing or else in the source. */
    select(layer, piece, layers) {
      const position = (layer === null ? text : listings[layer].text).indexOf(piece);
      if (position < 0) throw new Error(`${piece} is not in:\n${layer === null ? text : listings[layer].text}`);
      return ask({ Select: [layer, position, position] }, layers);
    },
  };
}
