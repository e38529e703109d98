// The methods of maps and sets that call back into the program.

function forEachOfMap(callback, receiver) {
  const walk = mapWalk(this);
  if (walk === undefined) throw makeReceiverError("Map.prototype.forEach", this);
  if (!%IsCallable(callback)) throwNotCallable(callback);
  while (collectionAdvance(walk)) %Call(callback, receiver, walk[1], walk[0], this);
}

function forEachOfSet(callback, receiver) {
  const walk = setWalk(this);
  if (walk === undefined) throw makeReceiverError("Set.prototype.forEach", this);
  if (!%IsCallable(callback)) throwNotCallable(callback);
  while (collectionAdvance(walk)) %Call(callback, receiver, walk[1], walk[0], this);
}

function groupBy(items, callback) {
  if (items === undefined || items === null) throwTypeError("Map.groupBy called on null or undefined");
  if (!%IsCallable(callback)) throwTypeError(`${show(callback)} is not a function`);
  const groups = new mapConstructor();
  let index = 0;
  for (const item of items) {
    const key = callback(item, index++);
    const group = %Call(mapGet, groups, key);
    if (group === undefined) %Call(mapSet, groups, key, [item]);
    else %DefineElement(group, group.length, item);
  }
  return groups;
}

function computeInMap(key, callback) {
  const name = "Map.prototype.getOrInsertComputed";
  if (mapWalk(this) === undefined) throw makeReceiverError(name, this);
  if (!%IsCallable(callback)) throwTypeError(`${name} is not a function`);
  // The callback sees -0 as 0.
  return compute(this, key === 0 ? 0 : key, callback, mapGet, mapHas, mapSet);
}

function computeInWeakMap(key, callback) {
  const name = "WeakMap.prototype.getOrInsertComputed";
  if (!isWeakMap(this)) throw makeReceiverError(name, this);
  if (!canBeHeldWeakly(key)) throwTypeError("Invalid value used as weak map key");
  if (!%IsCallable(callback)) throwTypeError(`${name} is not a function`);
  return compute(this, key, callback, weakMapGet, weakMapHas, weakMapSet);
}

function compute(map, key, callback, get, has, set) {
  const existing = %Call(get, map, key);
  if (existing !== undefined || %Call(has, map, key)) return existing;
  const value = callback(key);
  %Call(set, map, key, value);
  return value;
}
