// Members of a const enum are constants, even one that is only declared.
declare const enum Bit { Low = 1, High = Low << 4 }
function f(x: number) { return (x as number) & Bit.High; }
