interface Order {
  price: number;
}

function withTip(price: number): number {
  return price + 2;
}

// The server sent one price as a string.
//zh 服务器把其中一个价格写成了字符串。
const reply = '[{ "price": 30 }, { "price": "45" }]';
const orders = JSON.parse(reply) as Order[];
//+ // Convert where the data comes in.
//+ //zh 在数据进入程序的地方做转换。
//+ for (const order of orders) order.price = Number(order.price);

function warmUp() {
  for (let i = 0; i < 100_000; i++) withTip(i);
}
warmUp();
console.log(withTip(orders[0].price));
console.log(withTip(orders[1].price));
