// The left `a` is copied only where the right side assigns to it.
function copied(a) { return a + (a = 1); }
function notCopied(a, g) { return a + g(); }
