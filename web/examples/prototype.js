// Optimized code does not look methods up.
// It assumes that prototypes stay as they are.
//zh 优化代码不会查找方法，而是假定原型保持不变。
class Square {
  constructor(side) {
    this.side = side;
  }
  area() {
    return this.side * this.side;
  }
}

function measure(shape) {
  return shape.area();
}

const square = new Square(3);
for (let i = 0; i < 100_000; i++) measure(square);
console.log(measure(square));

// No guard fails here.
// The assignment itself throws the code away: a lazy deopt.
//zh 这里没有任何守卫失败，是赋值本身让代码作废：这叫惰性去优化。
Square.prototype.area = () => 0;
console.log(measure(square));
