import { parseArgs, type ParseArgsOptionsConfig } from "node:util";

/** Parses a script's command line. Flags that are not among its own options are for the engine. */
export function splitArguments(usage: string, options: ParseArgsOptionsConfig) {
  const { values, positionals, tokens } = parseArgs({ options, strict: false, tokens: true });
  if (values.help) {
    console.log(usage);
    process.exit(0);
  }
  const flags = tokens.flatMap((token) =>
    token.kind === "option" && !(token.name in options) ? (process.argv[token.index + 2] ?? []) : [],
  );
  return { values, positionals, flags };
}
