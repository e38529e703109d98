// What passes between the benchmark driver and the process or worker that runs a program.

export const ENGINES = ["jitscope", "quickjs", "v8"] as const;
export type EngineName = (typeof ENGINES)[number];

export interface Job {
  engine: EngineName;
  /** A script that reports through `print`. */
  source: string;
  flags: string[];
}

export interface Report {
  output: string;
  /** From a cold start, less loading the engine itself. */
  milliseconds: number;
  error?: string;
}
