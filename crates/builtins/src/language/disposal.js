// `using`, DisposableStack and AsyncDisposableStack: three ways to fill one kind of list.

function createResources() {
  return { top: undefined, hasError: false, error: undefined, needsAwait: false, hasAwaited: false };
}

function pushResource(resources, value, method, isAsync) {
  resources.top = { value, method, isAsync, below: resources.top };
}

// https://tc39.es/ecma262/#sec-adddisposableresource
function addResource(resources, value, isAsync) {
  if (value == null) {
    // Even `await using x = null` awaits once.
    if (isAsync) pushResource(resources, undefined, undefined, true);
    return;
  }
  if (!%IsObject(value)) throw makeTypeError("An object is expected with `using` declarations");
  const asyncMethod = isAsync ? value[Symbol.asyncDispose] : undefined;
  const method = asyncMethod ?? value[Symbol.dispose];
  if (!%IsCallable(method)) {
    throw makeTypeError(`Symbol(Symbol.${isAsync ? "asyncDispose" : "dispose"}) is not a function`);
  }
  const isFallback = isAsync && asyncMethod == null;
  pushResource(resources, value, isFallback ? async () => void %Call(method, value) : method, isAsync);
}

function recordDisposalError(resources, error) {
  resources.error = resources.hasError ? makeSuppressedError(error, resources.error) : error;
  resources.hasError = true;
}

// Disposes of resources until there is something to await, and returns that. At the end it returns `resources`, or
// throws what has gone wrong. https://tc39.es/ecma262/#sec-disposeresources
function continueDisposal(resources) {
  for (;;) {
    const top = resources.top;
    if (resources.needsAwait && !resources.hasAwaited && !top?.isAsync) {
      resources.needsAwait = false;
      return undefined;
    }
    if (top === undefined) break;
    resources.top = top.below;
    if (top.method === undefined) {
      resources.needsAwait = true;
      continue;
    }
    try {
      const result = %Call(top.method, top.value);
      if (top.isAsync) {
        resources.hasAwaited = true;
        return result;
      }
    } catch (error) {
      recordDisposalError(resources, error);
    }
  }
  if (resources.hasError) throw resources.error;
  return resources;
}

// A stack's state is `{ isAsync, resources }`, with no resources once it is disposed of.
function stackState(object, isAsync, method) {
  if (%IsObject(object) && #disposable in object && object.#disposable.isAsync === isAsync) return object.#disposable;
  throw makeReceiverError(`${isAsync ? "Async" : ""}DisposableStack.prototype.${method}`, object);
}

function openResources(object, isAsync, method) {
  const resources = stackState(object, isAsync, method).resources;
  if (resources !== undefined) return resources;
  const name = isAsync ? "AsyncDisposableStack" : "DisposableStack";
  throw makeReferenceError(`Cannot call ${name}.prototype.${method} on an already-disposed DisposableStack`);
}

function initializeDisposableStack(object, isAsync, resources) {
  %DefineField(object.#disposable, { isAsync, resources: resources ?? createResources() });
  return object;
}

function useInStack(object, isAsync, value) {
  addResource(openResources(object, isAsync, "use"), value, isAsync);
  return value;
}

function adoptInStack(object, isAsync, value, onDispose) {
  const resources = openResources(object, isAsync, "adopt");
  if (!%IsCallable(onDispose)) throw makeNotCallableError(onDispose);
  pushResource(resources, undefined, () => onDispose(value), isAsync);
  return value;
}

function deferInStack(object, isAsync, onDispose) {
  const resources = openResources(object, isAsync, "defer");
  if (!%IsCallable(onDispose)) throw makeNotCallableError(onDispose);
  pushResource(resources, undefined, onDispose, isAsync);
}

function moveStack(object, isAsync) {
  const resources = openResources(object, isAsync, "move");
  object.#disposable.resources = undefined;
  return initializeDisposableStack(newDisposableStack(isAsync), isAsync, resources);
}

function takeResources(state) {
  const resources = state.resources ?? createResources();
  state.resources = undefined;
  return resources;
}

function disposableStackUse(value) {
  return useInStack(this, false, value);
}

function disposableStackAdopt(value, onDispose) {
  return adoptInStack(this, false, value, onDispose);
}

function disposableStackDefer(onDispose) {
  deferInStack(this, false, onDispose);
}

function disposableStackMove() {
  return moveStack(this, false);
}

function disposableStackDisposed() {
  return stackState(this, false, "disposed").resources === undefined;
}

function disposableStackDispose() {
  continueDisposal(takeResources(stackState(this, false, "dispose")));
}

function asyncDisposableStackUse(value) {
  return useInStack(this, true, value);
}

function asyncDisposableStackAdopt(value, onDispose) {
  return adoptInStack(this, true, value, onDispose);
}

function asyncDisposableStackDefer(onDispose) {
  deferInStack(this, true, onDispose);
}

function asyncDisposableStackMove() {
  return moveStack(this, true);
}

function asyncDisposableStackDisposed() {
  return stackState(this, true, "disposed").resources === undefined;
}

function asyncDisposableStackDispose() {
  return disposeOfAsyncStack(this);
}

async function disposeOfAsyncStack(object) {
  const resources = takeResources(stackState(object, true, "disposeAsync"));
  for (let pending; (pending = continueDisposal(resources)) !== resources; ) {
    try {
      await pending;
    } catch (error) {
      recordDisposalError(resources, error);
    }
  }
}
