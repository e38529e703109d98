// CodeMirror, reduced to what the page needs of it.
import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { javascriptLanguage, typescriptLanguage } from "@codemirror/lang-javascript";
import { bracketMatching, HighlightStyle, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { searchKeymap } from "@codemirror/search";
import { ChangeSet, Compartment, EditorState, type Extension } from "@codemirror/state";
import { EditorView, highlightActiveLineGutter, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { Highlight } from "../inspector/protocol.ts";
import { foremost, links, reveal, type SelectListener, showLinks } from "./links.ts";
import { type Mark, notes, showMarks } from "./marks.ts";

const highlighting = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], color: "var(--keyword)" },
  { tag: [tags.string, tags.regexp], color: "var(--string)" },
  { tag: tags.number, color: "var(--number)" },
  { tag: tags.comment, color: "var(--muted)" },
  { tag: [tags.typeName, tags.className], color: "var(--type)" },
  {
    tag: [tags.variableName, tags.definition(tags.variableName), tags.propertyName].map((tag) => tags.function(tag)),
    color: "var(--function)",
  },
]);

export const colours = syntaxHighlighting(highlighting);

const basics: Extension = [
  lineNumbers(),
  highlightActiveLineGutter(),
  highlightSpecialChars(),
  history(),
  indentOnInput(),
  bracketMatching(),
  closeBrackets(),
  colours,
  EditorView.lineWrapping,
  notes,
  // Mod-Enter runs the program, wherever the focus is.
  keymap.of([
    ...closeBracketsKeymap,
    ...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"),
    ...searchKeymap,
    ...historyKeymap,
    indentWithTab,
  ]),
];

export class Editor {
  readonly #view = new EditorView();
  readonly #language = new Compartment();
  readonly #label = new Compartment();
  readonly #onEdit: () => void;
  /** The edits since the last run began. Its events give positions in the text as it was then. */
  #sinceRun = ChangeSet.empty(0).desc;
  /** Takes positions in the text as it was when the last run began. */
  onSelect: SelectListener | undefined;

  constructor(onEdit: () => void) {
    this.#onEdit = onEdit;
  }

  attach(parent: Element): void {
    parent.append(this.#view.dom);
  }

  /** Shows another document, with an undo history of its own. This is no edit. */
  load(text: string): void {
    const listener = EditorView.updateListener.of(({ docChanged, changes }) => {
      if (!docChanged) return;
      this.#sinceRun = this.#sinceRun.composeDesc(changes.desc);
      this.#onEdit();
    });
    const kept = [this.#language, this.#label].map((part) => part.of(part.get(this.#view.state) ?? []));
    const selection = links((start, end) => {
      const toRun = this.#sinceRun.invertedDesc;
      this.onSelect?.(toRun.mapPos(start, -1), toRun.mapPos(end, -1));
    });
    this.#view.setState(EditorState.create({ doc: text, extensions: [basics, kept, listener, selection] }));
    this.#view.scrollDOM.scrollTo(0, 0);
    this.pinPositions();
  }

  text(): string {
    return this.#view.state.doc.toString();
  }

  setTypeScript(typescript: boolean): void {
    this.#view.dispatch({ effects: this.#language.reconfigure(typescript ? typescriptLanguage : javascriptLanguage) });
  }

  setLabel(label: string): void {
    const attributes = EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" });
    this.#view.dispatch({ effects: this.#label.reconfigure(attributes) });
  }

  /** From now on, `select` and `setMarks` take positions in the present text. */
  pinPositions(): void {
    this.#sinceRun = ChangeSet.empty(this.#view.state.doc.length).desc;
  }

  #locate(start: number, end: number): { start: number; end: number } {
    const map = (position: number, side: number) =>
      this.#sinceRun.mapPos(Math.min(position, this.#sinceRun.length), side);
    return { start: map(start, 1), end: Math.max(map(start, 1), map(end, -1)) };
  }

  select(from: number, to: number): void {
    const { start, end } = this.#locate(from, to);
    const effects = EditorView.scrollIntoView(start, { yMargin: 60 });
    this.#view.dispatch({ selection: { anchor: start, head: end }, effects });
    this.#view.focus();
  }

  showLinks(highlights: Highlight[], bands: [number, string][], scrolls: boolean): void {
    const moved = highlights.map(([from, to, isStrong]): Highlight => {
      const { start, end } = this.#locate(from, to);
      return [start, end, isStrong];
    });
    const lines = bands.map(([at, band]): [number, string] => [this.#locate(at, at).start, band]);
    this.#view.dispatch(showLinks(this.#view, moved, lines));
    const start = foremost(moved)?.[0] ?? lines[0]?.[0];
    if (scrolls && start !== undefined) reveal(this.#view, start);
  }

  setMarks(json: string): void {
    const marks = (JSON.parse(json) as Mark[]).map((mark) => Object.assign(mark, this.#locate(mark.start, mark.end)));
    this.#view.dispatch(...showMarks(this.#view.state, marks));
  }
}
