// The parts of the iterator protocol that bytecode does not spell out.

// `text` is the source of the iterable, for the error message.
function openIterator(iterable, text) {
  const method = iterable?.[Symbol.iterator];
  if (!%IsCallable(method)) throw makeNotIterableError(iterable, text);
  const iterator = %Call(method, iterable);
  if (!%IsObject(iterator)) throw makeTypeError("Result of the Symbol.iterator method is not an object");
  return iterator;
}

function requireIteratorResult(result) {
  if (!%IsObject(result)) throw makeIteratorResultError(result);
  return result;
}

// https://tc39.es/ecma262/#sec-iteratorclose
function closeIterator(iterator) {
  const method = iterator.return;
  if (method != null) requireIteratorResult(%Call(method, iterator));
}

// For when an exception is already on its way, and takes precedence.
function closeIteratorQuietly(iterator) {
  try {
    closeIterator(iterator);
  } catch {
    return;
  }
}

// `...iterable`, in an array literal or a call.
function spreadInto(array, iterable, text) {
  if (%IsPlainArray(iterable) && appendPackedElements(array, iterable)) return;
  const iterator = openIterator(iterable, text);
  const next = iterator.next;
  if (collectionDrain(array, iterator, next)) return;
  for (let length = array.length; ; length++) {
    const result = %Call(next, iterator);
    if (!%IsObject(result)) throw makeIteratorResultError(result);
    if (result.done) return;
    %DefineElement(array, length, result.value);
  }
}

function getAsyncIterator(iterable, text) {
  const method = iterable?.[Symbol.asyncIterator];
  if (method == null && iterable != null) return asyncFromSyncIterator(openIterator(iterable, text));
  if (!%IsCallable(method)) throw makeTypeError(`${text || typeof iterable} is not async iterable`);
  const iterator = %Call(method, iterable);
  if (!%IsObject(iterator)) throw makeTypeError("Result of the Symbol.asyncIterator method is not an object");
  return iterator;
}

// https://tc39.es/ecma262/#sec-createasyncfromsynciterator
function asyncFromSyncIterator(iterator) {
  return {
    iterator,
    nextMethod: iterator.next,
    next: asyncFromSyncNext,
    return: asyncFromSyncReturn,
    throw: asyncFromSyncThrow,
  };
}

function asyncFromSyncNext(...values) {
  return stepSyncIterator(this, "next", values);
}

function asyncFromSyncReturn(...values) {
  return stepSyncIterator(this, "return", values);
}

function asyncFromSyncThrow(...values) {
  return stepSyncIterator(this, "throw", values);
}

async function stepSyncIterator({ iterator, nextMethod }, name, values) {
  const method = name === "next" ? nextMethod : iterator[name];
  const argument = values.length === 0 ? undefined : values[0];
  if (method == null && name === "return") return { value: argument, done: true };
  if (method == null && name === "throw") {
    closeIterator(iterator);
    throw makeMissingThrowError();
  }
  const result = requireIteratorResult(values.length === 0 ? %Call(method, iterator) : %Call(method, iterator, argument));
  const done = !!result.done;
  const value = result.value;
  try {
    return { value: await value, done };
  } catch (error) {
    if (!done && name !== "return") closeIteratorQuietly(iterator);
    throw error;
  }
}

function makeMissingThrowError() {
  return makeTypeError("The iterator does not provide a 'throw' method");
}

function asyncIteratorDispose() {
  return disposeOfAsyncIterator(this);
}

async function disposeOfAsyncIterator(iterator) {
  const method = iterator.return;
  if (method != null) await %Call(method, iterator);
}
