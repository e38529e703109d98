function makeUser(id) {
  const user = { id }; //-
  //+ const user = { id, email: null, phone: null, city: null };
  // Three fields that may be absent: eight combinations.
  //zh 三个可有可无的字段，共八种组合。
  if (id & 1) user.email = "lin@example.com";
  if (id & 2) user.phone = "555-0100";
  if (id & 4) user.city = "Chengdu";
  return user;
}

function countEmails(users) {
  let count = 0;
  for (let i = 0; i < users.length; i++) {
    if (users[i].email) count++;
  }
  return count;
}

const users = Array.from({ length: 96 }, (_, id) => makeUser(id));
const isNew = (user, i) =>
  users.findIndex((other) => %HaveSameMap(user, other)) === i;
console.log("shapes:", users.filter(isNew).length);

function repeat(times) {
  let result;
  for (let i = 0; i < times; i++) result = countEmails(users);
  return result;
}
console.log(repeat(50_000));
