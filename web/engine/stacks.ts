// More stack than the host gives a thread. crates/host/src/stacks.rs is the other side.
//
// `WebAssembly.promising` exists so that wasm can wait for a promise, and for that it runs a function on a stack of its
// own. A function that never waits has ended by the time that the call returns, so this is a plain call with a new stack.

type Task = (argument: number) => unknown;

/** The standard does not say where such a function runs. These hosts give it a new stack, larger than a worker's. */
const HOSTS = /Chrome\/|Firefox\/|Node\.js\//;

const { promising } = WebAssembly as { promising?: (task: Task) => Task };
const hasNewStacks = promising !== undefined && HOSTS.test(globalThis.navigator?.userAgent);

/** Returns a promise, which a trap rejects, or nothing if no stack could be had. */
export function callOnNewStack(task: Task, argument: number): unknown {
  try {
    return hasNewStacks ? promising?.(task)(argument) : undefined;
  } catch {
    return undefined;
  }
}
