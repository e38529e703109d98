// The methods of typed arrays that call back into the program. Unlike those of arrays they meet no holes, and they have
// type feedback of their own.

function forEach(callback, receiver) {
  const length = typedArrayValidate(this, "%TypedArray%.prototype.forEach");
  if (!%IsCallable(callback)) throwNotCallable(callback);
  for (let i = 0; i < length; i++) %Call(callback, receiver, this[i], i, this);
}

function map(callback, receiver) {
  const length = typedArrayValidate(this, "%TypedArray%.prototype.map");
  if (!%IsCallable(callback)) throwNotCallable(callback);
  const result = typedArraySpeciesCreate(this, length);
  for (let i = 0; i < length; i++) result[i] = %Call(callback, receiver, this[i], i, this);
  return result;
}

function filter(callback, receiver) {
  const length = typedArrayValidate(this, "%TypedArray%.prototype.filter");
  if (!%IsCallable(callback)) throwNotCallable(callback);
  const kept = [];
  for (let i = 0; i < length; i++) {
    const value = this[i];
    if (%Call(callback, receiver, value, i, this)) %DefineElement(kept, kept.length, value);
  }
  const result = typedArraySpeciesCreate(this, kept.length);
  for (let i = 0; i < kept.length; i++) result[i] = kept[i];
  return result;
}

function every(callback, receiver) {
  const length = typedArrayValidate(this, "%TypedArray%.prototype.every");
  if (!%IsCallable(callback)) throwNotCallable(callback);
  for (let i = 0; i < length; i++) {
    if (!%Call(callback, receiver, this[i], i, this)) return false;
  }
  return true;
}

function some(callback, receiver) {
  const length = typedArrayValidate(this, "%TypedArray%.prototype.some");
  if (!%IsCallable(callback)) throwNotCallable(callback);
  for (let i = 0; i < length; i++) {
    if (%Call(callback, receiver, this[i], i, this)) return true;
  }
  return false;
}

function find(callback, receiver) {
  const length = typedArrayValidate(this, "%TypedArray%.prototype.find");
  if (!%IsCallable(callback)) throwNotCallable(callback);
  for (let i = 0; i < length; i++) {
    const value = this[i];
    if (%Call(callback, receiver, value, i, this)) return value;
  }
}

function findIndex(callback, receiver) {
  const length = typedArrayValidate(this, "%TypedArray%.prototype.findIndex");
  if (!%IsCallable(callback)) throwNotCallable(callback);
  for (let i = 0; i < length; i++) {
    if (%Call(callback, receiver, this[i], i, this)) return i;
  }
  return -1;
}

function findLast(callback, receiver) {
  const length = typedArrayValidate(this, "%TypedArray%.prototype.findLast");
  if (!%IsCallable(callback)) throwNotCallable(callback);
  for (let i = length - 1; i >= 0; i--) {
    const value = this[i];
    if (%Call(callback, receiver, value, i, this)) return value;
  }
}

function findLastIndex(callback, receiver) {
  const length = typedArrayValidate(this, "%TypedArray%.prototype.findLastIndex");
  if (!%IsCallable(callback)) throwNotCallable(callback);
  for (let i = length - 1; i >= 0; i--) {
    if (%Call(callback, receiver, this[i], i, this)) return i;
  }
  return -1;
}

function reduce(callback, total) {
  const length = typedArrayValidate(this, "%TypedArray%.prototype.reduce");
  if (!%IsCallable(callback)) throwNotCallable(callback);
  let i = 0;
  if (total === undefined && arguments.length < 2) {
    if (length === 0) throwTypeError("Reduce of empty array with no initial value");
    total = this[i++];
  }
  for (; i < length; i++) total = callback(total, this[i], i, this);
  return total;
}

function reduceRight(callback, total) {
  const length = typedArrayValidate(this, "%TypedArray%.prototype.reduceRight");
  if (!%IsCallable(callback)) throwNotCallable(callback);
  let i = length - 1;
  if (total === undefined && arguments.length < 2) {
    if (length === 0) throwTypeError("Reduce of empty array with no initial value");
    total = this[i--];
  }
  for (; i >= 0; i--) total = callback(total, this[i], i, this);
  return total;
}

function from(source, mapper, receiver) {
  const items = typedArrayItems(this, source, mapper);
  const length = toLength(items.length);
  const result = typedArrayCreate(this, length, "%TypedArray%.from");
  for (let i = 0; i < length; i++) result[i] = mapper === undefined ? items[i] : %Call(mapper, receiver, items[i], i);
  return result;
}
