// The methods of iterators that return another iterator, and read nothing until that is read.

const LARGEST_SAFE_INTEGER = 9007199254740991;
const LONGEST_ARRAY = 4294967295;

// A helper that reads from one iterator.
function helperOn(iterator, step) {
  return iteratorHelper(step, () => closeIterator(iterator));
}

function map(callback) {
  const next = iteratorBegin(this, callback, "Iterator.prototype.map");
  let index = 0;
  return helperOn(this, () => {
    const value = iteratorStep(this, next);
    return value === iteratorEnd ? value : iteratorCall(this, callback, value, index++);
  });
}

function filter(callback) {
  const next = iteratorBegin(this, callback, "Iterator.prototype.filter");
  let index = 0;
  return helperOn(this, () => {
    for (;;) {
      const value = iteratorStep(this, next);
      if (value === iteratorEnd || iteratorCall(this, callback, value, index++)) return value;
    }
  });
}

function take(limit) {
  iteratorRequire(this, "Iterator.prototype.take");
  let remaining = iteratorCall(this, toLimit, limit);
  const next = this.next;
  return helperOn(this, () => {
    if (remaining-- > 0) return iteratorStep(this, next);
    closeIterator(this);
    return iteratorEnd;
  });
}

function drop(limit) {
  iteratorRequire(this, "Iterator.prototype.drop");
  let remaining = iteratorCall(this, toLimit, limit);
  const next = this.next;
  return helperOn(this, () => {
    for (; remaining > 0; remaining--) {
      if (!iteratorSkip(this, next)) return iteratorEnd;
    }
    return iteratorStep(this, next);
  });
}

function toLimit(value) {
  const number = +value;
  if (!(number > -1)) throwRangeError(`${show(value)} must be positive`);
  if (number > LARGEST_SAFE_INTEGER && number !== Infinity) throwRangeError(`${show(value)} is out of range`);
  return toInteger(number);
}

function flatMap(callback) {
  const name = "Iterator.prototype.flatMap";
  const next = iteratorBegin(this, callback, name);
  let index = 0;
  let inner, innerNext;
  const open = (value) => {
    inner = iteratorOpenFlattenable(callback(value, index++), name, false);
    innerNext = inner.next;
  };
  const step = () => {
    for (;;) {
      if (inner !== undefined) {
        const value = iteratorCall(this, iteratorStep, inner, innerNext);
        if (value !== iteratorEnd) return value;
      }
      const value = iteratorStep(this, next);
      if (value === iteratorEnd) return value;
      iteratorCall(this, open, value);
    }
  };
  return iteratorHelper(step, () => {
    if (inner !== undefined) iteratorCall(this, closeIterator, inner);
    closeIterator(this);
  });
}

function chunks(size) {
  iteratorRequire(this, "Iterator.prototype.chunks");
  iteratorCall(this, requireSize, size);
  return group(this, size, 0, true);
}

function windows(size, undersized = "only-full") {
  iteratorRequire(this, "Iterator.prototype.windows");
  iteratorCall(this, requireSize, size);
  if (undersized !== "only-full" && undersized !== "allow-partial") {
    iteratorFail(this, throwTypeError, `invalid option ${show(undersized)}`);
  }
  return group(this, size, size - 1, undersized === "allow-partial");
}

function requireSize(size) {
  if (typeof size !== "number" || size % 1 !== 0) throwTypeError(`${show(size)} is not an integer`);
  if (size < 1 || size > LONGEST_ARRAY) throwRangeError(`${show(size)} is out of range`);
}

// Yields arrays of `size` values, each of which starts with the last `overlap` values of the one before.
function group(iterator, size, overlap, allowsPartial) {
  const next = iterator.next;
  let kept = iteratorNewList();
  let isExhausted = false;
  const step = () => {
    if (isExhausted) return iteratorEnd;
    const values = kept;
    const known = values.length;
    while (values.length < size) {
      const value = iteratorStep(iterator, next);
      isExhausted = value === iteratorEnd;
      if (isExhausted) return allowsPartial && values.length > known ? values : iteratorEnd;
      %DefineElement(values, values.length, value);
    }
    kept = iteratorNewList();
    for (let i = 0; i < overlap; i++) %DefineElement(kept, i, values[size - overlap + i]);
    return values;
  };
  return iteratorHelper(step, () => isExhausted || closeIterator(iterator));
}
