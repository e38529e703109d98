// The methods of arrays that call back into the program.
//
// Each spells out its opening steps and its loop. A shared helper would cost a call in the interpreter, and would mix
// the type feedback of all of them.

function forEach(callback, receiver) {
  const array = %IsObject(this) ? this : toObject(this, "Array.prototype.forEach");
  const length = %IsPlainArray(array) ? array.length : toLength(array.length);
  if (!%IsCallable(callback)) throwNotCallable(callback);
  for (let i = 0; i < length; i++) {
    if (i in array) %Call(callback, receiver, array[i], i, array);
  }
}

function map(callback, receiver) {
  const array = %IsObject(this) ? this : toObject(this, "Array.prototype.map");
  const length = %IsPlainArray(array) ? array.length : toLength(array.length);
  if (!%IsCallable(callback)) throwNotCallable(callback);
  const reserved = arrayReserveLike(array);
  const result = reserved ?? arraySpeciesCreate(array, length);
  for (let i = 0; i < length; i++) {
    if (i in array) %DefineElement(result, i, %Call(callback, receiver, array[i], i, array));
  }
  if (reserved !== undefined && reserved.length !== length) reserved.length = length;
  return result;
}

function filter(callback, receiver) {
  const array = %IsObject(this) ? this : toObject(this, "Array.prototype.filter");
  const length = %IsPlainArray(array) ? array.length : toLength(array.length);
  if (!%IsCallable(callback)) throwNotCallable(callback);
  const result = arraySpeciesCreate(array, 0);
  for (let i = 0, count = 0; i < length; i++) {
    if (!(i in array)) continue;
    const value = array[i];
    if (%Call(callback, receiver, value, i, array)) %DefineElement(result, count++, value);
  }
  return result;
}

function every(callback, receiver) {
  const array = %IsObject(this) ? this : toObject(this, "Array.prototype.every");
  const length = %IsPlainArray(array) ? array.length : toLength(array.length);
  if (!%IsCallable(callback)) throwNotCallable(callback);
  for (let i = 0; i < length; i++) {
    if (i in array && !%Call(callback, receiver, array[i], i, array)) return false;
  }
  return true;
}

function some(callback, receiver) {
  const array = %IsObject(this) ? this : toObject(this, "Array.prototype.some");
  const length = %IsPlainArray(array) ? array.length : toLength(array.length);
  if (!%IsCallable(callback)) throwNotCallable(callback);
  for (let i = 0; i < length; i++) {
    if (i in array && %Call(callback, receiver, array[i], i, array)) return true;
  }
  return false;
}

function find(callback, receiver) {
  const array = %IsObject(this) ? this : toObject(this, "Array.prototype.find");
  const length = %IsPlainArray(array) ? array.length : toLength(array.length);
  if (!%IsCallable(callback)) throwNotCallable(callback);
  for (let i = 0; i < length; i++) {
    const value = array[i];
    if (%Call(callback, receiver, value, i, array)) return value;
  }
}

function findIndex(callback, receiver) {
  const array = %IsObject(this) ? this : toObject(this, "Array.prototype.findIndex");
  const length = %IsPlainArray(array) ? array.length : toLength(array.length);
  if (!%IsCallable(callback)) throwNotCallable(callback);
  for (let i = 0; i < length; i++) {
    if (%Call(callback, receiver, array[i], i, array)) return i;
  }
  return -1;
}

function findLast(callback, receiver) {
  const array = %IsObject(this) ? this : toObject(this, "Array.prototype.findLast");
  const length = %IsPlainArray(array) ? array.length : toLength(array.length);
  if (!%IsCallable(callback)) throwNotCallable(callback);
  for (let i = length - 1; i >= 0; i--) {
    const value = array[i];
    if (%Call(callback, receiver, value, i, array)) return value;
  }
}

function findLastIndex(callback, receiver) {
  const array = %IsObject(this) ? this : toObject(this, "Array.prototype.findLastIndex");
  const length = %IsPlainArray(array) ? array.length : toLength(array.length);
  if (!%IsCallable(callback)) throwNotCallable(callback);
  for (let i = length - 1; i >= 0; i--) {
    if (%Call(callback, receiver, array[i], i, array)) return i;
  }
  return -1;
}

function reduce(callback, total) {
  const array = %IsObject(this) ? this : toObject(this, "Array.prototype.reduce");
  const length = %IsPlainArray(array) ? array.length : toLength(array.length);
  if (!%IsCallable(callback)) throwNotCallable(callback);
  let i = 0;
  if (total === undefined && arguments.length < 2) {
    while (i < length && !(i in array)) i++;
    if (i === length) throwTypeError("Reduce of empty array with no initial value");
    total = array[i++];
  }
  for (; i < length; i++) {
    if (i in array) total = callback(total, array[i], i, array);
  }
  return total;
}

function reduceRight(callback, total) {
  const array = %IsObject(this) ? this : toObject(this, "Array.prototype.reduceRight");
  const length = %IsPlainArray(array) ? array.length : toLength(array.length);
  if (!%IsCallable(callback)) throwNotCallable(callback);
  let i = length - 1;
  if (total === undefined && arguments.length < 2) {
    while (i >= 0 && !(i in array)) i--;
    if (i < 0) throwTypeError("Reduce of empty array with no initial value");
    total = array[i--];
  }
  for (; i >= 0; i--) {
    if (i in array) total = callback(total, array[i], i, array);
  }
  return total;
}

function flatMap(callback, receiver) {
  const array = %IsObject(this) ? this : toObject(this, "Array.prototype.flatMap");
  const length = %IsPlainArray(array) ? array.length : toLength(array.length);
  if (!%IsCallable(callback)) throwNotCallable(callback);
  const result = arraySpeciesCreate(array, 0);
  for (let i = 0, count = 0; i < length; i++) {
    if (!(i in array)) continue;
    const value = %Call(callback, receiver, array[i], i, array);
    if (isArray(value)) count = flattenInto(result, count, value, lengthOf(value), 0);
    else %DefineElement(result, count++, value);
  }
  return result;
}

function flat(depth) {
  const array = toObject(this);
  const length = lengthOf(array);
  depth = depth === undefined ? 1 : toInteger(depth);
  const result = arraySpeciesCreate(array, 0);
  flattenInto(result, 0, array, length, depth);
  return result;
}

// Returns how many elements the result has afterwards.
function flattenInto(result, count, array, length, depth) {
  for (let i = 0; i < length; i++) {
    if (!(i in array)) continue;
    const value = array[i];
    if (depth > 0 && isArray(value)) count = flattenInto(result, count, value, lengthOf(value), depth - 1);
    else %DefineElement(result, count++, value);
  }
  return count;
}

function isArray(value) {
  return %IsPlainArray(value) || (%IsObject(value) && arrayIsArray(value));
}

function lengthOf(array) {
  return %IsPlainArray(array) ? array.length : toLength(array.length);
}
