// The steps that the methods of `Iterator` share, and the helper objects that the lazy ones return.
//
// The specification describes a helper as a generator. Here it is two closures: `step` gives the next value or
// `iteratorEnd`, and `close` lets go of whatever the helper reads from.

const NOT_STARTED = 0;
const SUSPENDED = 1;
const RUNNING = 2;
const FINISHED = 3;

function iteratorHelper(step, close) {
  const helper = iteratorHelperCreate();
  %DefineField(helper.#helperState, NOT_STARTED);
  %DefineField(helper.#helperStep, step);
  %DefineField(helper.#helperClose, close);
  return helper;
}

function helperNext() {
  const value = helperAdvance(this);
  const done = value === iteratorEnd;
  return { value: done ? undefined : value, done };
}

function helperAdvance(helper) {
  if (!%IsObject(helper) || !(#helperState in helper)) throw makeReceiverError("Iterator Helper.prototype.next", helper);
  const state = helper.#helperState;
  if (state === RUNNING) throwTypeError("Generator is already running");
  let value = iteratorEnd;
  if (state !== FINISHED) {
    const step = helper.#helperStep;
    helper.#helperState = RUNNING;
    try {
      value = step();
    } finally {
      helper.#helperState = value === iteratorEnd ? FINISHED : SUSPENDED;
    }
  }
  return value;
}

function helperReturn() {
  if (!%IsObject(this) || !(#helperState in this)) throw makeReceiverError("Iterator Helper.prototype.return", this);
  const state = this.#helperState;
  if (state === RUNNING) throwTypeError("Generator is already running");
  if (state !== FINISHED) {
    const close = this.#helperClose;
    this.#helperState = state === NOT_STARTED ? FINISHED : RUNNING;
    try {
      close();
    } finally {
      this.#helperState = FINISHED;
    }
  }
  return { value: undefined, done: true };
}

// The next value, or `iteratorEnd`.
function iteratorStep(iterator, next) {
  // A chain of helpers needs no result objects between its links.
  if (next === iteratorHelperNext) return helperAdvance(iterator);
  const result = %Call(next, iterator);
  if (!%IsObject(result)) throw makeIteratorResultError(result);
  return result.done ? iteratorEnd : result.value;
}

// Steps without reading the value, and returns whether there was one.
function iteratorSkip(iterator, next) {
  return !requireIteratorResult(%Call(next, iterator)).done;
}

// Calls a callback, and closes the iterator if that throws.
function iteratorCall(iterator, callback, value, index) {
  try {
    return callback(value, index);
  } catch (error) {
    closeIteratorQuietly(iterator);
    throw error;
  }
}

// Closes the iterator, and throws the error that `fail(argument)` does.
function iteratorFail(iterator, fail, argument) {
  iteratorCall(iterator, fail, argument);
}

function iteratorRequire(iterator, name) {
  if (!%IsObject(iterator)) throwTypeError(`${name} called on non-object`);
}

// The opening of a method that takes a callback. Returns the iterator's `next`.
function iteratorBegin(iterator, callback, name) {
  iteratorRequire(iterator, name);
  if (!%IsCallable(callback)) iteratorFail(iterator, throwNotCallable, callback);
  return iterator.next;
}

// An iterator from an iterable, or from what is one already. https://tc39.es/ecma262/#sec-getiteratorflattenable
function iteratorOpenFlattenable(source, name, allowsText) {
  if (!allowsText || typeof source !== "string") iteratorRequire(source, name);
  const method = source[Symbol.iterator];
  if (method !== undefined && method !== null && !%IsCallable(method)) {
    throwTypeError(
      `'${show(method)}' returned for property 'Symbol(Symbol.iterator)' of object '${show(source)}' is not a function`,
    );
  }
  const iterator = method === undefined || method === null ? source : %Call(method, source);
  iteratorRequire(iterator, name);
  return iterator;
}
