// One layer as read-only text. CodeMirror draws only the lines in view, and brings selection, copying and search.
import { standardKeymap } from "@codemirror/commands";
import { javascriptLanguage } from "@codemirror/lang-javascript";
import { searchKeymap } from "@codemirror/search";
import { Compartment, EditorState, type Extension, type Range } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import type { Highlight, Layer, Listing } from "../inspector/protocol.ts";
import { colours } from "./editor.ts";
import { foremost, links, reveal, type SelectListener, showLinks, strength } from "./links.ts";

/** Each group is named after its class. One pattern serves syntax trees, bytecode, the graph and wasm. */
const TOKEN = new RegExp(
  [
    /(?<aside>\(;.*?;\)|;;.*|\(@.*?\)|FBV\[\d+\])/,
    /(?<feedback>;.*|(?<= : ).*)/,
    /(?<string>"(?:[^"\\]|\\.)*"|\{.*?\})/,
    /(?<variable>\b[abrv]\d+\b|@\d+|\$\w+|<[\w.]+>)/,
    /(?<number>-?\b\d[\w.]*)/,
    /(?<keyword>(?<=^ *)(?:block|loop|if|else|end|br\w*|goto|return|unreachable|call\w*)\b)/,
    /(?<operation>(?<=^ *| = )(?:[A-Z]\w+|exit|[a-z]\w+\.\w+))/,
  ]
    .map((part) => part.source)
    .join("|"),
  "g",
);

export function* tokens(line: string): Generator<[start: number, end: number, kind: string]> {
  for (const { index, 0: text, groups = {} } of line.matchAll(TOKEN)) {
    yield [index, index + text.length, `token-${Object.keys(groups).find((name) => groups[name] !== undefined)}`];
  }
}

/** The class of a line that lies in one of the highlights, which are in order. */
export function highlightAt(highlights: Highlight[], position: number): string {
  const found = highlights.find(([, end]) => end >= position);
  return found && found[0] <= position ? strength(found) : "";
}

export class ListingView {
  readonly #view = new EditorView();
  readonly #layer: Layer;
  readonly #onSelect: SelectListener;
  readonly #label = new Compartment();
  #classes: string[] = [];
  #highlights: Highlight[] = [];

  constructor(layer: Layer, onSelect: SelectListener) {
    this.#layer = layer;
    this.#onSelect = onSelect;
    this.show({ text: "", gutter: [], classes: [], blocks: [], focus: 0 }, true);
  }

  get element(): HTMLElement {
    return this.#view.dom;
  }

  setLabel(label: string): void {
    // A phone is not to bring up its keyboard.
    const attributes = EditorView.contentAttributes.of({ "aria-label": label, inputmode: "none", tabindex: "0" });
    this.#view.dispatch({ effects: this.#label.reconfigure(attributes) });
  }

  #decorate({ viewport, state: { doc } }: EditorView) {
    const ranges: Range<Decoration>[] = [];
    for (let number = doc.lineAt(viewport.from).number; number <= doc.lineAt(viewport.to).number; number++) {
      const [{ from, text }, kind = ""] = [doc.line(number), this.#classes[number - 1]];
      ranges.push(Decoration.line({ class: `${kind} ${highlightAt(this.#highlights, from)}` }).range(from));
      if (/heading|slow|fast/.test(kind)) continue;
      for (const [start, end, token] of tokens(text)) {
        ranges.push(Decoration.mark({ class: token }).range(from + start, from + end));
      }
    }
    return Decoration.set(ranges, true);
  }

  show({ text, gutter, classes, focus }: Listing, keepsPlace: boolean): void {
    const [view, top] = [this.#view, this.#view.scrollDOM.scrollTop];
    [this.#classes, this.#highlights] = [classes, []];
    const widest = gutter.reduce((longest, label) => (label.length > longest.length ? label : longest), "");
    const look: Extension =
      this.#layer === "javascript"
        ? [lineNumbers(), javascriptLanguage, colours]
        : [
            lineNumbers({ formatNumber: (line) => gutter[line - 1] ?? "" }),
            EditorView.editorAttributes.of({ style: `--gutter: ${widest.length}ch` }),
            EditorView.decorations.of((shown) => this.#decorate(shown)),
          ];
    const extensions = [
      EditorState.readOnly.of(true),
      this.#layer === "syntax" || this.#layer === "wasm" ? [] : EditorView.lineWrapping,
      keymap.of([...standardKeymap.filter(({ key }) => key !== "Enter"), ...searchKeymap]),
      this.#label.of(this.#label.get(view.state) ?? []),
      links(this.#onSelect),
      look,
    ];
    view.setState(EditorState.create({ doc: text, extensions }));
    if (keepsPlace) view.scrollDOM.scrollTop = top;
    else reveal(view, focus, true);
  }

  highlight(highlights: Highlight[], scrolls: boolean): void {
    const start = scrolls ? foremost(highlights)?.[0] : undefined;
    this.#highlights = highlights;
    // The keyboard goes on from the selection.
    this.#view.dispatch(
      showLinks(this.#view, this.#layer === "javascript" ? highlights : [], []),
      start === undefined ? {} : { selection: { anchor: start } },
    );
    if (start !== undefined) reveal(this.#view, start);
  }
}
