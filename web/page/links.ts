// Shows the Code pane's selection in a text, and reports the reader's own.
import { type Extension, StateEffect, StateField, type TransactionSpec } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import type { Highlight } from "../inspector/protocol.ts";

export type SelectListener = (start: number, end: number) => void;

const setLinks = StateEffect.define<DecorationSet>();

const decorations = StateField.define({
  create: () => Decoration.none,
  update: (old, { changes, effects }) => effects.find((effect) => effect.is(setLinks))?.value ?? old.map(changes),
  provide: (field) => EditorView.outerDecorations.from(field),
});

export const strength = ([, , isStrong]: Highlight) => (isStrong ? "linked" : "related");

/** The highlight to bring into view. */
export const foremost = (highlights: Highlight[]) => highlights.find(([, , isStrong]) => isStrong) ?? highlights[0];

export function links(onSelect: SelectListener): Extension {
  const report = ({ state }: EditorView) => onSelect(state.selection.main.from, state.selection.main.to);
  return [
    decorations,
    EditorView.updateListener.of(({ transactions, view }) => {
      if (transactions.some((transaction) => transaction.isUserEvent("select"))) report(view);
    }),
    // A click where the caret already is changes nothing else.
    EditorView.domEventObservers({ click: (_, view) => report(view) }),
  ];
}

/** `bands` are positions on the lines to colour, each with its class. */
export function showLinks(view: EditorView, highlights: Highlight[], bands: [number, string][]): TransactionSpec {
  const marks = highlights
    .filter(([start, end]) => start < end)
    .map((highlight) => Decoration.mark({ class: strength(highlight) }).range(highlight[0], highlight[1]));
  const lines = bands.map(([at, band]) => Decoration.line({ class: band }).range(view.state.doc.lineAt(at).from));
  return { effects: setLinks.of(Decoration.set([...marks, ...lines], true)) };
}

/** Scrolls no more than it must, and nothing but the text itself. */
export function reveal(view: EditorView, position: number, isAtTop = false): void {
  view.requestMeasure({
    read: () => view.lineBlockAt(Math.min(position, view.state.doc.length)),
    write({ top, bottom }) {
      const { scrollTop, clientHeight } = view.scrollDOM;
      if (isAtTop) view.scrollDOM.scrollTop = top;
      else if (top < scrollTop || bottom + 24 > scrollTop + clientHeight)
        view.scrollDOM.scrollTop = top - clientHeight / 4;
    },
  });
}
