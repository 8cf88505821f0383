import { binary, unary } from "../runtime/operators";
import { range } from "../runtime/ranges";
import { warnOfSingular } from "./environment";
import type { Definition, Topic } from "./topic";

const BINARY = "plus minus times rdivide ldivide power mtimes mrdivide mldivide mpower eq ne lt le gt ge and or";
const UNARY = "uplus uminus not transpose ctranspose";

const named = (names: string, define: (name: string) => Definition) =>
  Object.fromEntries(names.split(" ").map((name) => [name, define(name)]));

export const OPERATORS: Topic = {
  title: "Operators by name",
  functions: {
    ...named(BINARY, (name) => [
      2,
      2,
      ([a, b], _, session) => binary(name, a, b, { warnOfSingular: () => warnOfSingular(session) }),
    ]),
    ...named(UNARY, (name) => [1, 1, ([a]) => unary(name, a)]),
    bsxfun: [3, 3, ([operator, a, b], _, session) => session.call(operator, [a, b], 1)],
    colon: [
      2,
      3,
      ([start, second, stop]) => (stop === undefined ? range(start, 1, second) : range(start, second, stop)),
    ],
  },
};
