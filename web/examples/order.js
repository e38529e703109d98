// A shape records the order in which properties were added.
//zh 形状记录了属性被添加的顺序。
const forwards = (x, y) => ({ x, y });
const backwards = (x, y) => ({ y, x });
console.log("other order:", %HaveSameMap(forwards(1, 2), backwards(1, 2)));

// Two factories with the same literal share a shape.
//zh 两个使用相同字面量的工厂函数共用一个形状。
const twin = (x, y) => ({ x, y });
console.log("two factories:", %HaveSameMap(forwards(1, 2), twin(1, 2)));

// Two identical classes do not: the prototype is part of the shape.
//zh 两个完全相同的类却不共用，因为原型也是形状的一部分。
class Point { x = 1; y = 2; }
class Twin { x = 1; y = 2; }
console.log("two classes:", %HaveSameMap(new Point(), new Twin()));
