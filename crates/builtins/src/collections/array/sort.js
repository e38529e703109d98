// Sorting with a comparator: a stable merge sort that takes advantage of runs which are in order already.

// As in V8, a list shorter than this is sorted by insertion alone. So short lists see the same calls of the comparator
// as in V8, and get the same result even from one that contradicts itself.
const SHORTEST_MERGED = 64;
// In a longer list, insertion extends each run to this length before merging starts.
const SHORTEST_RUN = 8;

function sort(comparator) {
  requireComparator(comparator);
  const array = %IsObject(this) ? this : toObject(this);
  const length = %IsPlainArray(array) ? array.length : toLength(array.length);
  if (length < 2) return array;
  return arraySortOutput(sortList(arraySortInput(array, length, true), comparator), array, length);
}

function toSorted(comparator) {
  requireComparator(comparator);
  const array = toObject(this);
  const length = toLength(array.length);
  return arraySortOutput(sortList(arraySortInput(array, length, false), comparator), undefined, length);
}

function sortTyped(comparator) {
  requireComparator(comparator);
  const length = typedArrayValidate(this, "%TypedArray%.prototype.sort");
  return sortTypedInPlace(this, length, comparator);
}

function toSortedTyped(comparator) {
  requireComparator(comparator);
  const length = typedArrayValidate(this, "%TypedArray%.prototype.toSorted");
  return sortTypedInPlace(typedArrayClone(this), length, comparator);
}

function sortTypedInPlace(array, length, comparator) {
  if (comparator === undefined) return typedArraySortAsNumbers(array);
  const list = sortList(arraySortInput(array, length, false), comparator);
  for (let i = 0; i < length; i++) array[i] = list[i];
  return array;
}

function requireComparator(comparator) {
  if (comparator !== undefined && !%IsCallable(comparator)) {
    throwTypeError(`The comparison function must be either a function or undefined: ${show(comparator)}`);
  }
}

// Returns the sorted list, which may be another than the one it was given.
function sortList(list, comparator) {
  if (comparator === undefined) return arraySortAsText(list);
  let length = list.length;
  while (length > 0 && list[length - 1] === undefined) length--;
  if (length < SHORTEST_MERGED) {
    if (length > 1) insert(list, 0, findRun(list, 0, length, comparator), length, comparator);
    return list;
  }

  const ends = [];
  let runs = 0;
  for (let start = 0; start < length; ) {
    let end = findRun(list, start, length, comparator);
    if (end - start < SHORTEST_RUN) {
      const sorted = end;
      end = start + SHORTEST_RUN < length ? start + SHORTEST_RUN : length;
      insert(list, start, sorted, end, comparator);
    }
    %DefineElement(ends, runs++, end);
    start = end;
  }

  // Each pass merges pairs of neighbouring runs from one list into the other.
  let other = runs > 1 ? arraySortInput(list, list.length, false) : list;
  while (runs > 1) {
    let merged = 0;
    for (let run = 0, start = 0; run < runs; run += 2) {
      const end = ends[run + 1 < runs ? run + 1 : run];
      merge(list, other, start, ends[run], end, comparator);
      start = ends[merged++] = end;
    }
    const target = other;
    other = list;
    list = target;
    runs = merged;
  }
  return list;
}

// Returns where the run from `start` ends. A strictly descending run is turned around.
function findRun(list, start, length, comparator) {
  let end = start + 1;
  if (end === length) return end;
  const descends = +comparator(list[end], list[start]) < 0;
  end++;
  while (end < length && +comparator(list[end], list[end - 1]) < 0 === descends) end++;
  if (descends) {
    for (let low = start, high = end - 1; low < high; low++, high--) {
      const value = list[low];
      list[low] = list[high];
      list[high] = value;
    }
  }
  return end;
}

// Extends the order of `start..sorted` up to `end`.
function insert(list, start, sorted, end, comparator) {
  for (; sorted < end; sorted++) {
    const value = list[sorted];
    let low = start;
    let high = sorted;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (+comparator(value, list[middle]) < 0) high = middle;
      else low = middle + 1;
    }
    for (let i = sorted; i > low; i--) list[i] = list[i - 1];
    list[low] = value;
  }
}

function merge(source, target, left, middle, end, comparator) {
  let right = middle;
  let next = left;
  while (left < middle && right < end) {
    const first = source[left];
    const second = source[right];
    if (+comparator(second, first) < 0) {
      target[next++] = second;
      right++;
    } else {
      target[next++] = first;
      left++;
    }
  }
  while (left < middle) target[next++] = source[left++];
  while (right < end) target[next++] = source[right++];
}
