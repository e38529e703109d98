// `arguments` aliases the parameters even when it is passed to something that only looks like `apply` or `slice`.
let kept;
const meddler = { apply(_, list) { list[0] = "changed"; kept = list; } };
function forward(a, target) { target.apply(null, arguments); const first = kept; target.apply(null, arguments); return [a, arguments[0], first === kept, () => a]; }
function borrow(a, method) { method.call(arguments, 1); return a; }
let seen = 0;
for (let i = 0; i < 20000; i++) seen += forward(1, (x) => x)[0] + borrow(1, Array.prototype.slice);
const [a, element, isSame, read] = forward(1, meddler);
kept[0] = "later";
console.log(seen, a, element, isSame, read(), borrow(1, Array.prototype.reverse) === Array.prototype.reverse);
