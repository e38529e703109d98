// `Array.from` and `Array.fromAsync`.

function from(items, mapper, receiver) {
  if (mapper !== undefined && !%IsCallable(mapper)) throwNotCallable(mapper);
  if (items === undefined || items === null) throw makeNotIterableError(items, "");
  const method = requireMethod(items[Symbol.iterator]);
  let result;
  let count = 0;
  if (method !== undefined) {
    const iterable = %IsPlainArray(items) ? items : { [Symbol.iterator]: opener(items, method) };
    result = arrayConstruct(this);
    // With nothing that could throw between two steps, this is a spread.
    if (mapper === undefined && this === arrayConstructor) {
      spreadInto(result, iterable, "");
      return result;
    }
    for (const value of iterable) {
      %DefineElement(result, count, mapper === undefined ? value : %Call(mapper, receiver, value, count));
      count++;
    }
  } else {
    const source = toObject(items);
    const length = toLength(source.length);
    result = arrayConstruct(this, length);
    for (; count < length; count++) {
      const value = source[count];
      %DefineElement(result, count, mapper === undefined ? value : %Call(mapper, receiver, value, count));
    }
  }
  result.length = count;
  return result;
}

function fromAsync(items, mapper, receiver) {
  return collect(this, items, mapper, receiver);
}

async function collect(constructor, items, mapper, receiver) {
  if (mapper !== undefined && !%IsCallable(mapper)) throwNotCallable(mapper);
  const asyncMethod = requireMethod(items[Symbol.asyncIterator]);
  const method = asyncMethod ?? requireMethod(items[Symbol.iterator]);
  let result;
  let count = 0;
  if (method !== undefined) {
    result = arrayConstruct(constructor);
    const key = asyncMethod === undefined ? Symbol.iterator : Symbol.asyncIterator;
    for await (const value of { __proto__: null, [key]: opener(items, method) }) {
      %DefineElement(result, count, mapper === undefined ? value : await %Call(mapper, receiver, value, count));
      count++;
    }
  } else {
    const source = toObject(items);
    const length = toLength(source.length);
    result = arrayConstruct(constructor, length);
    for (; count < length; count++) {
      const value = await source[count];
      %DefineElement(result, count, mapper === undefined ? value : await %Call(mapper, receiver, value, count));
    }
  }
  result.length = count;
  return result;
}

function requireMethod(method) {
  if (method === undefined || method === null) return undefined;
  if (%IsCallable(method)) return method;
  throwTypeError(
    "%Array%.from requires that the property of the first argument, items[Symbol.iterator], when exists, be a function",
  );
}

// A loop would look the method up again, and a getter would notice.
function opener(items, method) {
  return () => %Call(method, items);
}
