function signOut(user) {
  delete user.token; //-
  //+ user.token = undefined;
}

function totalAge(users) {
  let total = 0;
  for (let i = 0; i < users.length; i++) total += users[i].age;
  return total;
}

const users = [];
for (let age = 0; age < 100; age++) {
  users.push({ name: "Lin", token: "secret", age });
}
users.forEach(signOut);
console.log("fast properties:", %HasFastProperties(users[0]));

function repeat(times) {
  let result;
  for (let i = 0; i < times; i++) result = totalAge(users);
  return result;
}
console.log(repeat(50_000));
