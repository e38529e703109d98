function groupBy(items, callback) {
  if (items == null) throwTypeError("Object.groupBy called on null or undefined");
  if (!%IsCallable(callback)) throwNotCallable(callback);
  const groups = { __proto__: null };
  let index = 0;
  for (const item of items) {
    const group = (groups[objectToKey(callback(item, index++))] ??= []);
    %DefineElement(group, group.length, item);
  }
  return groups;
}
