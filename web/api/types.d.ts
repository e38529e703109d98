// The package's public types. Events mirror crates/events.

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

export interface ShapeLayout {
  shape: ShapeRef;
  root: { class: string; prototype: number; elements_kind: string; is_extensible: boolean; is_dictionary: boolean };
  fields: { name: string; representation: "Smi" | "Double" | "HeapObject" | "Tagged"; attributes: string }[];
  is_deprecated: boolean;
}

/** A shape is reported before any change that names its id. `widened` and `deprecated` are about its last field. */
export type ShapeChange =
  | { change: "root"; shape: ShapeRef; root: ShapeLayout["root"] }
  | { change: "added"; shape: ShapeRef; parent: number; field: ShapeLayout["fields"][number] }
  | { change: "widened" | "deprecated"; shape: number; location: SourceLocation | null }
  | { change: "moved"; from: number; to: number; location: SourceLocation | null };

export type ValueType =
  | "Smi"
  | "Double"
  | "Number"
  | "String"
  | "Boolean"
  | "Undefined"
  | "Null"
  | "BigInt"
  | "Symbol"
  | "Function"
  | "Object"
  | "Hole"
  | "NonNumber";

export interface ValueRef {
  type: ValueType;
  /** As in source, cut short. For a function, its name. */
  text: string;
  shape: ShapeLayout | null;
  /** The statement that made the value what it is. `element` is the first that needs a widened array's kind. */
  origin: {
    change: "Created" | "Widened" | "Deleted" | "Grew" | "GainedAccessor";
    location: SourceLocation;
    element: string | null;
  } | null;
}

/** `Type` wants one of `types`, and `Shape` one of `shapes`. The others but `SmiResult` are about `reference`. */
export interface Guard {
  wanted: "Type" | "Shape" | "Value" | "Closure" | "Index" | "Element" | "SmiResult";
  types: ValueType[];
  shapes: ShapeLayout[];
  reference: ValueRef | null;
  arrived: ValueRef;
  learned_from: "Operator" | "InlineCache" | "Call" | "Field" | "Elements" | "Variable";
  learned_at: SourceLocation | null;
}

/** Something that optimized code took for granted. `subject` names the field, variable or function. */
export interface Assumed {
  fact:
    | "PrototypesUnchanged"
    | "Variable"
    | "PrototypeProperty"
    | "FieldRepresentation"
    | "FieldShape"
    | "FieldConstant"
    | "StableShape"
    | "CurrentShape"
    | "ConstructorPrototype"
    | "LiteralElementsKind"
    | "TypedArrayBuffer"
    | "BuiltinsUntouched";
  subject: string;
  learned_at: SourceLocation | null;
  now: string | null;
}

/** A variable has no `value` if optimized code did not keep it. */
export interface RebuiltFrame {
  function: FunctionRef;
  location: SourceLocation | null;
  variables: { name: string; value: string | null; is_materialized: boolean }[];
  omitted: number;
}

/** Reported under `--profile`, now and then and at the end. docs/findings.md explains the figures. */
export interface Profile {
  is_final: boolean;
  milliseconds: number;
  totals: Record<
    | "eager_deopts"
    | "lazy_deopts"
    | "optimized_compiles"
    | "baseline_compiles"
    | "cache_misses"
    | "megamorphic_lookups"
    | "dictionary_lookups"
    | "allocations"
    | "allocated_bytes"
    | "collections"
    | "bytecode_bytes"
    | "feedback_bytes"
    | "baseline_code_bytes"
    | "optimized_code_bytes"
    | "deopt_data_bytes",
    number
  >;
  functions: {
    function: FunctionRef;
    calls: number;
    loop_turns: number;
    operations: [interpreted: number, baseline: number, optimized: number];
    milliseconds: number;
    unoptimized_milliseconds: number;
    relearning_milliseconds: number;
    compilations: number;
    compile_milliseconds: number;
  }[];
  sites: {
    /** The id of its function. */
    function: number;
    bytecode_offset: number;
    location: SourceLocation;
    kind: "Operator" | "Property" | "Call" | "Other";
    name: string;
    count: number;
    /** `since` counts the optimizations, failed guards and invalidations that came before. */
    states: [since: number, state: string][];
    seen: { count: number; since: number; types: ValueType[]; value: ValueRef | null; handler: string | null }[];
    distinct: number;
    costs: { path: string; count: number; milliseconds: number }[];
  }[];
}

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
  | ({ event: "shape" } & ShapeChange)
  | { event: "elements-widened"; from: string; to: string; location: SourceLocation | null }
  | { event: "function-started" | "baseline-compiled"; function: FunctionRef }
  | { event: "marked-for-optimization" | "optimization-disabled"; function: FunctionRef; reason: string }
  | { event: "compile-started" | "compile-finished" | "osr-entered" | "code-retired"; code: CodeRef }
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
      /** Those three as data. */
      guard: Guard | null;
      /** For a lazy deopt. `location` is the statement that broke the assumption. */
      invalidation: { reason: string; assumption: Assumed | null; location: SourceLocation | null } | null;
      called_from: SourceLocation | null;
      /** The innermost first. */
      frames: RebuiltFrame[];
    }
  | {
      event: "code-invalidated";
      code: CodeRef;
      reason: string;
      assumed: string | null;
      assumption: Assumed | null;
      location: SourceLocation | null;
    }
  | ({ event: "profiled" } & Profile)
  | {
      event: "collected";
      full: boolean;
      bytes_before: number;
      bytes_after: number;
      syntax_bytes: number;
      milliseconds: number;
    };
