function apply(target, receiver, list) {
  if (!%IsCallable(target)) throwNotCallable(target);
  if (!%IsObject(list)) throwTypeError("CreateListFromArrayLike called on non-object");
  return %Call(reflectFunctionApply, target, receiver, list);
}
