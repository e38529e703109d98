// What drives generators and async generators.
//
// A generator's bytecode can only suspend with a value. Before it suspends for anything but a plain `yield`, it calls
// one of the three functions below, which leave the reason in `state`. The driver reads that when `%Resume` returns.
//
// Each generator function has its own prototype, and so its objects have their own shape. The state is therefore a
// separate object, with one shape for all generators.

// How to resume.
const NEXT = 0;
const THROW = 1;
const RETURN = 2;

// It is stopped at its start or at a `yield`. An async generator is never in this state: its queue says if it is busy.
const SUSPENDED = 0;
const RUNNING = 1;
const FINISHED = 2;
// It has just suspended with the operand of `yield*`.
const WANTS_DELEGATE = 3;
// It is stopped at `yield*`, and requests go to `delegate`.
const DELEGATING = 4;
// It has just suspended with the operand of `await`.
const WANTS_AWAIT = 5;

function finishGenerator(object) {
  const generator = object.#generator;
  generator.state = FINISHED;
  generator.coroutine = undefined;
}

function delegateGenerator(object) {
  object.#generator.state = WANTS_DELEGATE;
}

function awaitInGenerator(object) {
  object.#generator.state = WANTS_AWAIT;
}

function newGeneratorState(state, coroutine, requests) {
  return { state, coroutine, requests, delegate: undefined, delegateNext: undefined };
}

function createGenerator(coroutine, callee) {
  const object = newGeneratorObject(callee);
  %DefineField(object.#generator, newGeneratorState(SUSPENDED, coroutine, undefined));
  return object;
}

// Runs the body until it next stops. If the state is then still RUNNING, it stopped at a plain `yield`.
function runGenerator(generator, value, mode) {
  generator.state = RUNNING;
  try {
    return %Resume(generator.coroutine, value, mode);
  } catch (error) {
    generator.state = FINISHED;
    generator.coroutine = undefined;
    throw error;
  }
}

// The usual case is spelled out, so that it is small enough to inline into a loop.
function generatorNext(value) {
  if (%IsObject(this) && #generator in this) {
    const generator = this.#generator;
    if (generator.state === SUSPENDED) {
      value = runGenerator(generator, value, NEXT);
      if (generator.state === WANTS_DELEGATE) return forwardToDelegate(generator, value, NEXT);
      const done = generator.state === FINISHED;
      if (!done) generator.state = SUSPENDED;
      return { value, done };
    }
  }
  return resumeGenerator(this, value, NEXT);
}

function generatorThrow(error) {
  return resumeGenerator(this, error, THROW);
}

function generatorReturn(value) {
  return resumeGenerator(this, value, RETURN);
}

function methodNameOfMode(mode) {
  return mode === NEXT ? "next" : mode === THROW ? "throw" : "return";
}

function resumeGenerator(object, value, mode) {
  const generator = %IsObject(object) && #generator in object ? object.#generator : undefined;
  if (generator === undefined || generator.requests !== undefined) {
    throw makeReceiverError(methodNameOfMode(mode), object);
  }
  if (generator.state === RUNNING) throw makeTypeError("Generator is already running");
  if (generator.state === SUSPENDED) value = runGenerator(generator, value, mode);
  else if (generator.state === FINISHED && mode === THROW) throw value;
  else if (generator.state === FINISHED && mode === NEXT) value = undefined;
  return forwardToDelegate(generator, value, mode);
}

// Serves `yield*` for as long as the generator is at one, and then makes the result.
function forwardToDelegate(generator, value, mode) {
  while (generator.state === DELEGATING || generator.state === WANTS_DELEGATE) {
    const isNew = generator.state === WANTS_DELEGATE;
    generator.state = RUNNING;
    try {
      if (isNew) {
        startDelegating(generator, openIterator(value, ""));
        value = undefined;
        mode = NEXT;
      }
      const method = delegateMethod(generator, mode);
      if (method != null || mode === NEXT) {
        const result = %Call(method, generator.delegate, value);
        if (!%IsObject(result)) throw makeIteratorResultError(result);
        if (!result.done) {
          generator.state = DELEGATING;
          return result;
        }
        value = result.value;
        if (mode === THROW) mode = NEXT;
      } else if (mode === THROW) {
        closeIterator(generator.delegate);
        throw makeMissingThrowError();
      }
    } catch (error) {
      value = error;
      mode = THROW;
    }
    generator.delegate = undefined;
    value = runGenerator(generator, value, mode);
  }
  if (generator.state === RUNNING) generator.state = SUSPENDED;
  return { value, done: generator.state === FINISHED };
}

function startDelegating(generator, iterator) {
  generator.delegateNext = iterator.next;
  generator.delegate = iterator;
}

function delegateMethod(generator, mode) {
  return mode === NEXT ? generator.delegateNext : mode === THROW ? generator.delegate.throw : generator.delegate.return;
}

function createAsyncGenerator(coroutine, callee) {
  const object = newAsyncGeneratorObject(callee);
  const requests = { first: undefined, last: undefined, isServed: false };
  %DefineField(object.#generator, newGeneratorState(RUNNING, coroutine, requests));
  return object;
}

function asyncGeneratorNext(value) {
  return requestFromGenerator(this, value, NEXT);
}

function asyncGeneratorThrow(error) {
  return requestFromGenerator(this, error, THROW);
}

function asyncGeneratorReturn(value) {
  return requestFromGenerator(this, value, RETURN);
}

// Requests wait in a queue, since the generator may be in the middle of an `await`.
function requestFromGenerator(object, value, mode) {
  const promise = createPromise();
  const requests = %IsObject(object) && #generator in object ? object.#generator.requests : undefined;
  if (requests === undefined) {
    rejectPromise(promise, makeReceiverError(methodNameOfMode(mode), object));
    return promise;
  }
  const request = { value, mode, promise, next: undefined };
  if (requests.first === undefined) requests.first = request;
  else requests.last.next = request;
  requests.last = request;
  if (!requests.isServed) serveRequests(object.#generator, requests);
  return promise;
}

// Every `await` here is one that the specification makes, so programs see the same order of jobs.
async function serveRequests(generator, requests) {
  requests.isServed = true;
  while (requests.first !== undefined) {
    const promise = requests.first.promise;
    let { value, mode } = requests.first;
    let mustAwait = mode === RETURN;
    let isYielded = false;
    if (generator.state === FINISHED && mode === NEXT) value = undefined;
    for (;;) {
      try {
        if (mustAwait) value = await value;
      } catch (error) {
        value = error;
        mode = THROW;
      }
      if (generator.state === FINISHED || (isYielded && mode === NEXT)) break;
      try {
        if (generator.state === WANTS_DELEGATE) {
          startDelegating(generator, getAsyncIterator(value, ""));
          value = undefined;
        }
        const iterator = generator.delegate;
        const method = iterator === undefined ? undefined : delegateMethod(generator, mode);
        if (iterator !== undefined && (method != null || mode === NEXT)) {
          const result = requireIteratorResult(await %Call(method, iterator, value));
          const done = result.done;
          value = result.value;
          if (!done) {
            generator.state = DELEGATING;
            mode = NEXT;
            break;
          }
          if (mode === THROW) mode = NEXT;
        } else if (iterator !== undefined && mode === RETURN) {
          value = await value;
        } else if (iterator !== undefined) {
          const close = iterator.return;
          if (close != null) requireIteratorResult(await %Call(close, iterator));
          throw makeMissingThrowError();
        }
      } catch (error) {
        value = error;
        mode = THROW;
      }
      generator.delegate = undefined;
      try {
        value = runGenerator(generator, value, mode);
        mode = NEXT;
      } catch (error) {
        value = error;
        mode = THROW;
      }
      isYielded = generator.state === RUNNING;
      mustAwait = isYielded || generator.state === WANTS_AWAIT;
    }
    requests.first = requests.first.next;
    if (mode === THROW) rejectPromise(promise, value);
    else resolvePromise(promise, { value, done: generator.state === FINISHED });
  }
  requests.last = undefined;
  requests.isServed = false;
}
