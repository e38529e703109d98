// Deleting a property turns the object into a hash table.
//zh 删除属性会把对象变成一张哈希表。
const user = { name: "Ada", token: "abc", age: 36 };
console.log("fast:", %HasFastProperties(user));
delete user.token;
console.log("fast:", %HasFastProperties(user));

// The cache is still monomorphic, but look at its handler.
//zh 缓存仍然是单态的，但请注意它的处理方式（handler）。
function age(person) {
  return person.age;
}
for (let i = 0; i < 50; i++) age(user);

// Try it: write user.token = undefined instead of the delete.
//zh 试一试：把 delete 改成 user.token = undefined。
