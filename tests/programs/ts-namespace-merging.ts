// Namespaces merge with functions, classes and enums, nest, and can be aliased. Those with only types do not exist.
function greet() { return greet.word; }
namespace greet { export const word = "hello"; }
class Box { static size() { return Box.Limits.max; } }
namespace Box.Limits { export const { max, min = -1 } = { max: 9, min: undefined }; }
enum Colour { Red }
namespace Colour { export function parse(text: string) { return (Colour as any)[text]; } }
namespace Outer { export namespace Inner { export let n = 1; export enum E { A = 3 } } }
namespace Outer { export namespace Inner { export const bump = () => ++n + E.A; } export class C { v = Inner.n; } }
namespace Types { export type T = number; export interface I {} }
import Short = Outer.Inner;
import Unused = Types.T;
declare const missing: number;
console.log(greet(), Box.size(), Box.Limits.min, Colour.parse("Red"), Short.bump(), new Outer.C().v, typeof Types, typeof missing);
