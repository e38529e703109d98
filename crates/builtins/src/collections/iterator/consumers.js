// The methods of iterators that read values at once.

const LARGEST_SAFE_INTEGER = 9007199254740991;

function reduce(callback, total) {
  const next = iteratorBegin(this, callback, "Iterator.prototype.reduce");
  let index = 0;
  if (arguments.length < 2) {
    total = iteratorStep(this, next);
    if (total === iteratorEnd) throwTypeError("Reduce of a done iterator with no initial value");
    index++;
  }
  for (let value; (value = iteratorStep(this, next)) !== iteratorEnd; index++) {
    try {
      total = callback(total, value, index);
    } catch (error) {
      closeIteratorQuietly(this);
      throw error;
    }
  }
  return total;
}

function toArray() {
  iteratorRequire(this, "Iterator.prototype.toArray");
  const next = this.next;
  const result = iteratorNewList();
  if (collectionDrain(result, this, next)) return result;
  for (let index = 0, value; (value = iteratorStep(this, next)) !== iteratorEnd; index++) {
    %DefineElement(result, index, value);
  }
  return result;
}

function forEach(callback) {
  const next = iteratorBegin(this, callback, "Iterator.prototype.forEach");
  for (let index = 0, value; (value = iteratorStep(this, next)) !== iteratorEnd; index++) {
    iteratorCall(this, callback, value, index);
  }
}

function some(callback) {
  return search(this, iteratorBegin(this, callback, "Iterator.prototype.some"), callback, true) !== iteratorEnd;
}

function every(callback) {
  return search(this, iteratorBegin(this, callback, "Iterator.prototype.every"), callback, false) === iteratorEnd;
}

function find(callback) {
  const value = search(this, iteratorBegin(this, callback, "Iterator.prototype.find"), callback, true);
  return value === iteratorEnd ? undefined : value;
}

function includes(wanted, skipped = 0) {
  iteratorRequire(this, "Iterator.prototype.includes");
  if (typeof skipped !== "number" || toInteger(skipped) !== skipped) {
    iteratorFail(this, throwTypeError, `${show(skipped)} is not an integer`);
  }
  if (skipped < 0 || (skipped > LARGEST_SAFE_INTEGER && skipped !== Infinity)) {
    iteratorFail(this, throwRangeError, `${show(skipped)} is out of range`);
  }
  const matches = (value, index) => index >= skipped && (value === wanted || (value !== value && wanted !== wanted));
  return search(this, this.next, matches, true) !== iteratorEnd;
}

// The first value for which the callback gives this answer, or `iteratorEnd`.
function search(iterator, next, callback, answer) {
  for (let index = 0, value; (value = iteratorStep(iterator, next)) !== iteratorEnd; index++) {
    if (!!iteratorCall(iterator, callback, value, index) === answer) {
      closeIterator(iterator);
      return value;
    }
  }
  return iteratorEnd;
}

function dispose() {
  const method = this.return;
  if (method !== undefined && method !== null) %Call(method, this);
}
