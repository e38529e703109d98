// The parts of Promise that are defined in terms of other promises. `newPromiseCapability(C)` gives
// `{ promise, resolve, reject }`.

function promiseCatch(onRejected) {
  return this.then(undefined, onRejected);
}

function promiseFinally(onFinally) {
  if (!%IsObject(this)) throw makeTypeError("Promise.prototype.finally called on a non-object");
  const constructor = promiseSpecies(this);
  if (!%IsCallable(onFinally)) return this.then(onFinally, onFinally);
  return this.then(
    (value) => coerceToPromise(constructor, onFinally()).then(() => value),
    (reason) =>
      coerceToPromise(constructor, onFinally()).then(() => {
        throw reason;
      }),
  );
}

function promiseWithResolvers() {
  return newPromiseCapability(this);
}

function promiseTry(callback, ...values) {
  const { promise, resolve, reject } = newPromiseCapability(this);
  let result;
  try {
    result = callback(...values);
  } catch (error) {
    reject(error);
    return promise;
  }
  resolve(result);
  return promise;
}

// What the four combinators share: `watch` gets each element as a promise, and `finish` runs after the last.
function combinePromises(constructor, { promise, reject }, iterable, watch, finish) {
  try {
    const coerce = constructor.resolve;
    if (!%IsCallable(coerce)) throw makeTypeError("Promise resolve or reject function is not callable");
    for (const value of iterable) watch(%Call(coerce, constructor, value));
    finish();
  } catch (error) {
    reject(error);
  }
  return promise;
}

// Gathers one result for each element, and calls `complete` with them all. `watch` gets an element and the function
// that records its result.
function gatherPromises(constructor, capability, iterable, watch, complete) {
  const results = [];
  let remaining = 1;
  const countDown = (isLoopEnd) => (--remaining === 0 ? complete(results, isLoopEnd) : undefined);
  const watchNext = (element) => {
    const index = results.length;
    let isRecorded = false;
    %DefineElement(results, index, undefined);
    remaining++;
    watch(element, (result) => {
      if (isRecorded) return undefined;
      isRecorded = true;
      %DefineElement(results, index, result);
      return countDown(false);
    });
  };
  return combinePromises(constructor, capability, iterable, watchNext, () => countDown(true));
}

function promiseAll(iterable) {
  const capability = newPromiseCapability(this);
  const { resolve, reject } = capability;
  const watch = (element, record) => element.then(record, reject);
  return gatherPromises(this, capability, iterable, watch, (values) => resolve(values));
}

function promiseAllSettled(iterable) {
  const capability = newPromiseCapability(this);
  const { resolve } = capability;
  const watch = (element, record) =>
    element.then(
      (value) => record({ status: "fulfilled", value }),
      (reason) => record({ status: "rejected", reason }),
    );
  return gatherPromises(this, capability, iterable, watch, (outcomes) => resolve(outcomes));
}

function promiseAny(iterable) {
  const capability = newPromiseCapability(this);
  const { resolve, reject } = capability;
  const watch = (element, record) => element.then(resolve, record);
  return gatherPromises(this, capability, iterable, watch, (errors, isLoopEnd) => {
    if (isLoopEnd) throw makeAggregateError(errors);
    return reject(makeAggregateError(errors));
  });
}

function promiseRace(iterable) {
  const capability = newPromiseCapability(this);
  const { resolve, reject } = capability;
  return combinePromises(this, capability, iterable, (element) => element.then(resolve, reject), () => {});
}
