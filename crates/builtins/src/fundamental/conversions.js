// The interpreter calls these in place of an operator when the host's stack is low. They do the same as the runtime,
// but a `toString` or `valueOf` that recurses through them needs none of that stack.

function toPrimitive(value, hint) {
  if (!%IsObject(value)) return value;
  const exotic = value[symbolToPrimitive];
  if (exotic != null) {
    if (!%IsCallable(exotic)) throwNotCallable(exotic);
    const result = %Call(exotic, value, hint);
    if (!%IsObject(result)) return result;
  } else {
    for (let turn = 0; turn < 2; turn++) {
      const method = (turn === 0) === (hint === "string") ? value.toString : value.valueOf;
      const result = %IsCallable(method) ? %Call(method, value) : value;
      if (!%IsObject(result)) return result;
    }
  }
  throwTypeError("Cannot convert object to primitive value");
}

function addObjects(lhs, rhs) {
  return toPrimitive(lhs, "default") + toPrimitive(rhs, "default");
}

function objectToText(value) {
  return %ToString(toPrimitive(value, "string"));
}

function objectToNumber(value) {
  return +toPrimitive(value, "number");
}
