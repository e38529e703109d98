// The package's public types. Events mirror crates/events/src/event.rs.

/** Runs a program on a new engine, in a worker. Rejects if an option is wrong, never because of the program. */
export function run(source: string, options?: RunOptions): Promise<RunResult>;

export interface RunOptions {
  /** The default is `js`. */
  language?: "js" | "ts";
  /** As on the command line. */
  flags?: string[];
  /** In milliseconds. The default is 10,000; `Infinity` is no limit. */
  timeLimit?: number;
  /** In megabytes of live data. The default is 512, and the most is 2,048. */
  heapLimit?: number;
  /** Called for each event while the program runs. */
  onEvent?(event: EngineEvent): void;
}

export interface RunResult {
  /** `failed` is a syntax error, an uncaught error or a limit of the engine; `crashed` is a bug in jitscope. */
  outcome: "finished" | "failed" | "timed out" | "crashed";
  /** What the program printed, at every console level. */
  output: string;
  /** The report of the failure or crash. */
  error?: string;
  events: EngineEvent[];
}

/** `line` and `column` count from 1; `start` and `end` are indices into the source string. */
export interface SourceLocation {
  file: string;
  line: number;
  column: number;
  start: number;
  end: number;
}

export interface FunctionRef {
  id: number;
  name: string;
  location: SourceLocation | null;
}

export interface CodeRef {
  id: number;
  function: FunctionRef;
  osr_offset: number | null;
}

export interface ShapeRef {
  id: number;
  description: string;
  created_at: SourceLocation | null;
}

export type CacheState = "Uninitialized" | "Monomorphic" | "Polymorphic" | "Megamorphic";

/** Later releases may add kinds of event, and fields. */
export type EngineEvent =
  | { event: "console"; level: "Log" | "Info" | "Warn" | "Error"; text: string; location: SourceLocation | null }
  | { event: "failed"; kind: "Syntax" | "Uncaught" | "Limit" | "Crash"; text: string; location: SourceLocation | null }
  | { event: "omitted"; count: number }
  | { event: "bytecode-generated"; function: FunctionRef; listing: string }
  | {
      event: "cache-changed";
      function: FunctionRef;
      location: SourceLocation;
      key: string;
      from: CacheState;
      to: CacheState;
      shape: ShapeRef;
      handler: string;
    }
  | { event: "shape-created"; shape: ShapeRef; parent: number | null }
  | { event: "elements-widened"; from: string; to: string; location: SourceLocation | null }
  | { event: "baseline-compiled"; function: FunctionRef }
  | { event: "marked-for-optimization" | "optimization-disabled"; function: FunctionRef; reason: string }
  | { event: "compile-started" | "compile-finished" | "osr-entered"; code: CodeRef }
  | { event: "inlining-decided"; code: CodeRef; callee: FunctionRef; location: SourceLocation; refusal: string | null }
  | { event: "graph-printed"; code: CodeRef; pass: string; listing: string }
  | { event: "regexp-compiled"; literal: string; is_wide: boolean; bytes: number; milliseconds: number }
  | { event: "compile-recorded"; snapshot: string }
  | { event: "code-printed"; code: CodeRef; wat: string }
  | {
      event: "deoptimized";
      kind: "Eager" | "Lazy";
      reason: string;
      code: CodeRef;
      stack: SourceLocation[];
      expected: string | null;
      actual: string | null;
      actual_origin: SourceLocation | null;
    }
  | {
      event: "code-invalidated";
      code: CodeRef;
      reason: string;
      assumed: string | null;
      location: SourceLocation | null;
    }
  | { event: "collected"; full: boolean; bytes_before: number; bytes_after: number; milliseconds: number };
