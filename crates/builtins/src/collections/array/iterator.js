// The iterators of arrays and typed arrays. Their state is in private fields, so that once `next` is inlined the
// optimizer sees plain loads and stores, and a result object that it can remove.

const KEYS = 0;
const VALUES = 1;
const ENTRIES = 2;

function keys() {
  return create(%IsObject(this) ? this : toObject(this), KEYS);
}

function values() {
  return create(%IsObject(this) ? this : toObject(this), VALUES);
}

function entries() {
  return create(%IsObject(this) ? this : toObject(this), ENTRIES);
}

function typedKeys() {
  typedArrayValidate(this, "%TypedArray%.prototype.keys");
  return create(this, KEYS);
}

function typedValues() {
  typedArrayValidate(this, "%TypedArray%.prototype.values");
  return create(this, VALUES);
}

function typedEntries() {
  typedArrayValidate(this, "%TypedArray%.prototype.entries");
  return create(this, ENTRIES);
}

function create(array, kind) {
  const iterator = arrayIteratorCreate();
  %DefineField(iterator.#iteratedArray, array);
  %DefineField(iterator.#iteratedIndex, 0);
  %DefineField(iterator.#iteratedKind, kind);
  return iterator;
}

function next() {
  if (!%IsObject(this) || !(#iteratedArray in this)) throw makeReceiverError("Array Iterator.prototype.next", this);
  const array = this.#iteratedArray;
  let value;
  let done = true;
  if (array !== undefined) {
    const index = this.#iteratedIndex;
    if (index < (%IsPlainArray(array) ? array.length : arrayIteratorLength(array))) {
      const kind = this.#iteratedKind;
      this.#iteratedIndex = index + 1;
      if (kind === VALUES) value = array[index];
      else value = kind === KEYS ? index : [index, array[index]];
      done = false;
    } else {
      this.#iteratedArray = undefined;
    }
  }
  return { value, done };
}
