function groupBy(items, callback) {
  if (items == null) throwTypeError("Object.groupBy called on null or undefined");
  if (!%IsCallable(callback)) throwNotCallable(callback);
  const groups = { __proto__: null };
  let index = 0;
  for (const item of items) {
    const key = callback(item, index++);
    const group = (groups[%IsObject(key) ? objectToKey(key) : key] ??= []);
    %DefineElement(group, group.length, item);
  }
  return groups;
}
