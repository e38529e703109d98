// `arguments` aliases the parameters only where a program could tell.
function unmapped(a) { return a + arguments[0] + arguments.length; }
function mapped(a) { a = 1; return arguments[0]; }
function forwarded(a, g) { return g.apply(a, arguments); }
