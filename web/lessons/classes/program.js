// Two factories, one literal.
//zh 两个工厂函数，相同的字面量。
const makeCat = (age) => ({ age });
const makeDog = (age) => ({ age });
console.log("factories:", %HaveSameMap(makeCat(1), makeDog(2)));

// Each call evaluates the class again, with a new prototype. //-
//zh 每次调用都会重新求值这个类，得到一个新的原型。 //-
function makePet(age) { //-
  class Pet { //-
    constructor() { this.age = age; } //-
  } //-
  return new Pet(); //-
} //-
//+ class Pet {
//+   constructor(age) { this.age = age; }
//+ }
//+ const makePet = (age) => new Pet(age);
console.log("classes:", %HaveSameMap(makePet(1), makePet(2)));

function totalAge(pets) {
  let total = 0;
  for (let i = 0; i < pets.length; i++) total += pets[i].age;
  return total;
}

const pets = Array.from({ length: 100 }, (_, i) => makePet(i));

function repeat(times) {
  let result;
  for (let i = 0; i < times; i++) result = totalAge(pets);
  return result;
}
console.log(repeat(30_000));
