// The static methods of `Iterator`, which make one iterator out of others.

function from(source) {
  const iterator = iteratorOpenFlattenable(source, "Iterator.from", true);
  const next = iterator.next;
  if (iteratorInherits(iterator)) return iterator;
  const wrapper = iteratorWrapperCreate();
  %DefineField(wrapper.#wrappedIterator, iterator);
  %DefineField(wrapper.#wrappedNext, next);
  return wrapper;
}

function unwrap(wrapper, name) {
  if (!%IsObject(wrapper) || !(#wrappedIterator in wrapper)) throw makeReceiverError(name, wrapper);
  return wrapper.#wrappedIterator;
}

function wrapperNext() {
  const iterator = unwrap(this, "%WrapForValidIteratorPrototype%.next");
  return %Call(this.#wrappedNext, iterator);
}

function wrapperReturn() {
  const iterator = unwrap(this, "%WrapForValidIteratorPrototype%.return");
  const method = iterator.return;
  return method === undefined || method === null ? { value: undefined, done: true } : %Call(method, iterator);
}

function concat(...iterables) {
  const methods = [];
  for (let i = 0; i < iterables.length; i++) {
    iteratorRequire(iterables[i], "Iterator.concat");
    append(methods, iterables[i][Symbol.iterator]);
    if (!%IsCallable(methods[i])) throwTypeError(`${show(iterables[i])} is not iterable`);
  }
  let opened = 0;
  let iterator, next;
  const step = () => {
    for (;;) {
      const value = iterator === undefined ? iteratorEnd : iteratorStep(iterator, next);
      if (value !== iteratorEnd || opened === iterables.length) return value;
      iterator = %Call(methods[opened], iterables[opened++]);
      if (!%IsObject(iterator)) throwTypeError("Result of the Symbol.iterator method is not an object");
      next = iterator.next;
    }
  };
  return iteratorHelper(step, () => iterator === undefined || closeIterator(iterator));
}

function zip(iterables, options) {
  const zipped = startZip(iterables, options, "Iterator.zip");
  const { iterators, padding } = zipped;
  const input = openIterator(iterables, "");
  const next = input.next;
  let isReadingInput = true;
  try {
    for (let source; (source = iteratorStep(input, next)) !== iteratorEnd; isReadingInput = true) {
      isReadingInput = false;
      addToZip(zipped, source, "Iterator.zip");
    }
    if (padding !== undefined) readPadding(padding, iterators.length, zipped.fillers);
  } catch (error) {
    closeAllQuietly(iterators);
    if (!isReadingInput) closeIteratorQuietly(input);
    throw error;
  }
  return finishZip(zipped, (values) => values);
}

function readPadding(padding, count, fillers) {
  const iterator = openIterator(padding, "");
  const next = iterator.next;
  while (fillers.length < count) {
    const value = iteratorStep(iterator, next);
    if (value === iteratorEnd) return;
    append(fillers, value);
  }
  closeIterator(iterator);
}

function zipKeyed(iterables, options) {
  const zipped = startZip(iterables, options, "Iterator.zipKeyed");
  const candidates = iteratorOwnKeys(iterables);
  const keys = [];
  try {
    for (let i = 0; i < candidates.length; i++) {
      const source = iteratorIsEnumerable(iterables, candidates[i]) ? iterables[candidates[i]] : undefined;
      if (source === undefined) continue;
      append(keys, candidates[i]);
      addToZip(zipped, source, "Iterator.zipKeyed");
    }
    const { padding, fillers } = zipped;
    if (padding !== undefined) for (let i = 0; i < keys.length; i++) append(fillers, padding[keys[i]]);
  } catch (error) {
    closeAllQuietly(zipped.iterators);
    throw error;
  }
  return finishZip(zipped, (values) => {
    const result = { __proto__: null };
    for (let i = 0; i < keys.length; i++) %DefineElement(result, keys[i], values[i]);
    return result;
  });
}

function startZip(iterables, options, name) {
  iteratorRequire(iterables, name);
  if (options !== undefined && !%IsObject(options)) throwTypeError(`${name}: options must be an object`);
  let mode = options?.mode;
  if (mode === undefined) mode = "shortest";
  if (mode !== "shortest" && mode !== "longest" && mode !== "strict") throwTypeError(`invalid option ${show(mode)}`);
  const padding = mode === "longest" ? options.padding : undefined;
  if (padding !== undefined && !%IsObject(padding)) throwTypeError(`${name}: padding must be an object`);
  return { mode, padding, iterators: [], nexts: [], fillers: [] };
}

function addToZip({ iterators, nexts }, source, name) {
  const iterator = iteratorOpenFlattenable(source, name, false);
  append(nexts, iterator.next);
  append(iterators, iterator);
}

// An iterator that has ended or thrown is `null` in the list, and is not closed.
function finishZip({ mode, iterators, nexts, fillers }, finish) {
  let open = iterators.length;
  const advance = (i, step) => {
    const iterator = iterators[i];
    iterators[i] = null;
    try {
      const value = step(iterator, nexts[i]);
      if (value === iteratorEnd || (step === iteratorSkip && !value)) open--;
      else iterators[i] = iterator;
      return value;
    } catch (error) {
      closeAllQuietly(iterators);
      throw error;
    }
  };
  // In strict mode, the first iterator must end first and the others with it.
  const requireEqualLengths = (ended) => {
    let isEqual = ended === 0;
    for (let i = 1; isEqual && i < iterators.length; i++) isEqual = !advance(i, iteratorSkip);
    if (isEqual) return;
    closeAllQuietly(iterators);
    throwTypeError("The zipped iterators have different lengths");
  };
  const step = () => {
    if (open === 0) return iteratorEnd;
    const values = iteratorNewList();
    for (let i = 0; i < iterators.length; i++) {
      const value = iterators[i] === null ? iteratorEnd : advance(i, iteratorStep);
      if (value !== iteratorEnd) {
        append(values, value);
      } else if (mode === "longest" && open > 0) {
        append(values, i < fillers.length ? fillers[i] : undefined);
      } else {
        if (mode === "strict") requireEqualLengths(i);
        closeAll(iterators);
        return iteratorEnd;
      }
    }
    return finish(values);
  };
  return iteratorHelper(step, () => closeAll(iterators));
}

// Closes from last to first, and throws the first error afterwards.
function closeAll(iterators) {
  for (let i = iterators.length - 1; i >= 0; i--) {
    const iterator = iterators[i];
    iterators[i] = null;
    try {
      if (iterator !== null) closeIterator(iterator);
    } catch (error) {
      closeAllQuietly(iterators);
      throw error;
    }
  }
}

function closeAllQuietly(iterators) {
  for (let i = iterators.length - 1; i >= 0; i--) {
    if (iterators[i] !== null) closeIteratorQuietly(iterators[i]);
  }
}

function append(list, value) {
  %DefineElement(list, list.length, value);
}
