// Draws what a run found on the source: underlines with tooltips, and notes at the ends of lines.
import { setDiagnostics } from "@codemirror/lint";
import { type EditorState, type Extension, StateEffect, StateField, type TransactionSpec } from "@codemirror/state";
import { activateHover, Decoration, EditorView, hoverTooltip, keymap, WidgetType } from "@codemirror/view";

/** The other side is crates/playground/src/findings/marks.rs. */
export interface Mark {
  start: number;
  end: number;
  /** The style sheet draws each kind's note and underline. */
  kind: "error" | "finding" | "harmless" | "slow" | "polymorphic" | "site" | "optimized" | "warm" | "cold";
  note: string;
  heat: number;
  title: string;
  state: string;
  text: string;
  rows: [label: string, remark: string, figure: string, percent: number][];
}

/** A tooltip has no more parts than this. */
const MOST_PARTS = 4;

class Note extends WidgetType {
  readonly #mark: Mark;

  constructor(mark: Mark) {
    super();
    this.#mark = mark;
  }

  toDOM(): HTMLElement {
    const note = element("span", `note ${this.#mark.kind}`);
    // The style sheet draws the text, which keeps it out of the editor's content.
    note.dataset.note = this.#mark.note;
    note.style.setProperty("--heat", `${this.#mark.heat}%`);
    return note;
  }

  override ignoreEvent(): boolean {
    return false;
  }
}

const setMarks = StateEffect.define<Mark[]>();

/** An edit makes the note on its line untrue, and removes it. */
const lineNotes = StateField.define({
  create: () => Decoration.none,
  update(decorations, { changes, effects, state }) {
    const marks = effects.find((effect) => effect.is(setMarks))?.value as Mark[] | undefined;
    if (marks === undefined) {
      decorations = decorations.map(changes);
      changes.iterChangedRanges((_from, _to, from, to) => {
        decorations = decorations.update({ filterFrom: from, filterTo: state.doc.lineAt(to).to, filter: () => false });
      });
      return decorations;
    }
    const lineEnd = (mark: Mark) => state.doc.lineAt(mark.start).to;
    const distinct = new Map(
      marks.filter((mark) => mark.note !== "").map((mark) => [`${lineEnd(mark)} ${mark.note}`, mark]),
    );
    const draw = (mark: Mark) => Decoration.widget({ widget: new Note(mark), side: 1 }).range(lineEnd(mark));
    return Decoration.set([...distinct.values()].map(draw), true);
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** A site's range may hold others, such as a call's arguments, so only its first word or operator stands for it. */
function firstToken({ start, end }: Mark, state: EditorState): { from: number; to: number } {
  const token = /^([\p{ID_Continue}$#]+|[-+*/%&|^<>=!~]+|.)/u.exec(state.sliceDoc(start, Math.min(end, start + 200)));
  return { from: start, to: start + (token?.[0].length ?? 0) };
}

const ranges = StateField.define({
  create: () => Decoration.none,
  update(decorations, { changes, effects, state }) {
    const marks = effects.find((effect) => effect.is(setMarks))?.value as Mark[] | undefined;
    if (marks === undefined) return decorations.map(changes);
    const draw = (mark: Mark) => {
      const { from, to } = firstToken(mark, state);
      return mark.title !== "" && from < to
        ? Decoration.mark({ class: `mark ${mark.kind}`, mark }).range(from, to)
        : [];
    };
    return Decoration.set(marks.flatMap(draw), true);
  },
  provide: (field) => EditorView.decorations.from(field),
});

function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function part({ kind, title, state, text, rows }: Mark): HTMLElement {
  const row = ([label, remark, figure, percent]: Mark["rows"][number]) => {
    const cells = [element("th", "", label), element("td", "", remark), element("td", "figure", figure)];
    cells[2]?.style.setProperty("--heat", `${percent}%`);
    return element("tr", "", ...cells);
  };
  const heading = element("div", "title", element("b", "", title), element("span", "state", state));
  return element("div", `part ${kind}`, heading, element("p", "", text), element("table", "", ...rows.map(row)));
}

const tooltip = hoverTooltip((view, position, side) => {
  const marks: Mark[] = [];
  let range = { pos: position, end: position };
  view.state.field(ranges).between(position, position, (from, to, { spec }) => {
    if ((from === position && side < 0) || (to === position && side > 0)) return;
    range = { pos: from, end: to };
    marks.push(spec.mark);
  });
  const create = () => ({ dom: element("div", "explanation", ...marks.slice(0, MOST_PARTS).map(part)) });
  return marks.length === 0 ? null : { ...range, create };
});

/** Shows the tooltip at the cursor, until that moves. */
function explainCursor(view: EditorView): boolean {
  const { from } = view.state.selection.main;
  let side: -1 | 1 = -1;
  view.state.field(ranges).between(from, from, (_from, to) => void (side = to > from ? 1 : side));
  activateHover(view, from, side, { tooltip, until: ({ selection, docChanged }) => Boolean(selection) || docChanged });
  return true;
}

export const notes: Extension = [lineNotes, ranges, tooltip, keymap.of([{ key: "F2", run: explainCursor }])];

export function showMarks(state: EditorState, marks: Mark[]): TransactionSpec[] {
  const underline = ({ start, end, text }: Mark) => {
    return { from: start, to: Math.min(end, state.doc.lineAt(start).to), severity: "error" as const, message: text };
  };
  const errors = marks.filter((mark) => mark.kind === "error").map(underline);
  return [setDiagnostics(state, errors), { effects: setMarks.of(marks) }];
}
