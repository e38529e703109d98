import { describeFlags } from "../../web/engine/session.ts";

/** For each of the optimizer's passes, the flag that turns it off. */
export function passSwitches(engine: WebAssembly.Module): string[] {
  const names = describeFlags(engine).flatMap(
    ([usage]) => /^--(?:no-)?(turbo-(?!verify)[\w-]+)/.exec(usage)?.[1] ?? [],
  );
  return names.map((name) => `--no-${name}`);
}
