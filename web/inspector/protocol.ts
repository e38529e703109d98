// What the page and the inspector's worker say to each other. The Rust types are in crates/inspection, and in
// listing.rs and pane.rs of crates/inspector.

export type Layer = "javascript" | "syntax" | "bytecode" | "stubs" | "graph" | "wasm";

/** The last says whether it is the selection itself, rather than something related. */
export type Highlight = [start: number, end: number, isStrong: boolean];

/** A box of the graph, as a range of the listing's lines. */
export interface Block {
  first: number;
  end: number;
  successors: number[];
}

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export interface Layout extends Size {
  boxes: (Point & Size)[];
  edges: { kind: "jump" | "true" | "false" | "back"; points: Point[] }[];
}

export interface Listing {
  text: string;
  /** For each line. Without them, lines are numbered. */
  gutter: string[];
  classes: string[];
  /** Empty unless it is a graph that is small enough to draw. */
  blocks: Block[];
  /** The position to show first. */
  focus: number;
  layout?: Layout;
}

export interface Answer {
  /** The page's Rust reads the rest of it. */
  frame: { functions: { selected: number }; versions: { selected: number } };
  /** Those that have changed. */
  listings: [Layer, Listing][];
  highlights: [Layer, Highlight[]][];
  source_highlights: Highlight[];
  source_bands: [lineStart: number, colour: string][];
}

export interface Program {
  name: string;
  text: string;
  isTypeScript: boolean;
}

/** A worker replies to each call in turn. The first that it gets must be `load`. */
export interface Calls {
  load(inspector: WebAssembly.Module): void;
  erase(source: string): string;
  open(program: Program): void;
  /** Takes the run's events since the last call, and the JSON of a request. */
  ask(lines: string[], request: string): Answer;
  /** Takes a measuring run's `profiled` event. */
  measure(line: string): void;
  /** The wasm of the version that is open. */
  module(): Uint8Array;
}

export type Reply = { result: unknown } | { error: string };
