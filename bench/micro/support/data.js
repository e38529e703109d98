// Seeded inputs of a given size.
import { random, times, word } from "../../libraries/support/workload.js";

export const numbers = (size) => times(size, () => random(1_000_000));
export const fractions = (size) => times(size, () => random(1_000_000) / 997);
export const words = (size) => times(size, word);
export const prose = (size) => words(size).join(" ");
export const dictionary = (size) => Object.fromEntries(times(size, (index) => [`key${index}`, index]));
export const records = (size) =>
  times(size, (id) => ({ id, name: word(), score: random(1000) / 8, isActive: id % 3 === 0, tags: words(3) }));

export function* count(size) {
  for (let index = 0; index < size; index++) yield index;
}
