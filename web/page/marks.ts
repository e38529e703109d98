// Draws what a run found on the source: underlines with tooltips, and notes at the ends of lines.
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { type EditorState, StateEffect, StateField, type TransactionSpec } from "@codemirror/state";
import { Decoration, EditorView, WidgetType } from "@codemirror/view";

/** The other side is crates/playground/src/ui/marks.rs. */
export interface Mark {
  start: number;
  end: number;
  kind: "error" | "finding" | "optimized" | "polymorphic" | "site";
  note: string;
  message: string | null;
}

class Note extends WidgetType {
  readonly #mark: Mark;

  constructor(mark: Mark) {
    super();
    this.#mark = mark;
  }

  toDOM(): HTMLElement {
    const element = document.createElement("span");
    element.className = `note ${this.#mark.kind}`;
    // The style sheet draws the text, which keeps it out of the editor's content.
    element.dataset.note = this.#mark.note;
    return element;
  }

  override ignoreEvent(): boolean {
    return false;
  }
}

const setNotes = StateEffect.define<Mark[]>();

/** An edit makes the note on its line untrue, and removes it. */
export const notes = StateField.define({
  create: () => Decoration.none,
  update(decorations, { changes, effects, state }) {
    const marks = effects.find((effect) => effect.is(setNotes))?.value as Mark[] | undefined;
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

/** The style sheet gives each severity its underline. */
const SEVERITIES = {
  error: "error",
  finding: "warning",
  polymorphic: "info",
  site: "hint",
  optimized: "hint",
} as const;

function underline({ start, end, kind, message }: Mark, state: EditorState): Diagnostic[] {
  if (message === null) return [];
  const to = Math.min(end, state.doc.lineAt(start).to);
  return [{ from: start, to, severity: SEVERITIES[kind], message }];
}

export function showMarks(state: EditorState, marks: Mark[]): TransactionSpec[] {
  const underlines = marks.flatMap((mark) => underline(mark, state));
  return [setDiagnostics(state, underlines), { effects: setNotes.of(marks) }];
}
