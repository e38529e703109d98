class Cart {
  constructor(price) {
    this.price = price;
  }
  total() {
    return this.price;
  }
}

function checkOut(cart) {
  return cart.total();
}

// A plug-in that replaces the method: a monkey patch.
//zh 一个会替换方法的插件，也就是“猴子补丁”。
function addShipping() {
  Cart.prototype.total = function () {
    return this.price + 5;
  };
}

//+ addShipping();
const cart = new Cart(30);
function warmUp() {
  for (let i = 0; i < 100_000; i++) checkOut(cart);
}
warmUp();
addShipping(); //-
console.log(checkOut(cart));
