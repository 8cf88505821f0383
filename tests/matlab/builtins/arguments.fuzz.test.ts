import { expect, test } from "vitest";
import { BUILTINS, TOPICS } from "../../../src/matlab/builtins";
import { SKIPPED, UNSUPPORTED } from "../../../src/matlab/builtins/skipped";
import { MatlabError } from "../../../src/matlab/error";
import { Cell, Matrix, Struct } from "../../../src/matlab/values";
import { session } from "../../support/matlab";

const CALLS_EACH = Math.ceil(Number(process.env.FUZZ_RUNS ?? 8000) / 400);

const ODD = String.raw`
  0; 1; 2; -1; 0.5; 1e12; NaN; Inf; 2i; true; int8(3); single(2); []; zeros(0, 3); zeros(1, 0); [1 2]; [3 1 2]'; eye(2);
  [0 1]'; [1 NaN]; [1i 2]; reshape([0 -2 1 -3], 2, 2);
  ones(2, 3); ''; 'a'; '%d %s('; 'all'; 'rows'; "b"; char('ab', 'c'); {}; {1}; {'a', 'b'};
  {1, 'a', {}}; struct('a', 1); struct('a', {}); struct('a', {1, 2}); @abs; tf(1, [1 1]); tf([1 0], 1); ss(2);
  ss(-eye(2), eye(2), eye(2), 0); zpk([], 0.5, 1, 0.1)
`;

function isSound(value) {
  if (value instanceof Matrix) return value.real.length === value.rows * value.columns;
  if (value instanceof Cell) return value.items.length === value.rows * value.columns && value.items.every(isSound);
  if (value instanceof Struct)
    return value.values.length === value.rows * value.columns * value.fields.length && value.values.every(isSound);
  return value !== undefined && value !== null && !Array.isArray(value);
}

test("odd arguments give a sound value or a MatlabError, and are left unchanged", { timeout: 600_000 }, () => {
  const { matlab } = session();
  const values = ODD.split(";").map((code) => matlab.base.evaluate(code.trim()));
  const before = JSON.stringify(values);
  let state = 1;
  const below = (count) => (state = (state * 48271) % 2147483647) % count;
  const faults = new Map();
  for (const [name, [least, most, , results = 1]] of TOPICS.flatMap(({ functions }) => Object.entries(functions))) {
    for (let call = 0; call < CALLS_EACH; call++) {
      const places = Array.from({ length: least + below(Math.min(most - least, 4) + 1) }, () => below(values.length));
      try {
        const returned = BUILTINS.get(name)(
          places.map((at) => values[at]),
          below(Math.min(results, 4) + 1),
          matlab,
        );
        if (returned !== undefined && ![returned].flat().every(isSound)) throw new Error("an unsound result");
      } catch (error) {
        if (!(error instanceof MatlabError))
          faults.set(name, `(${places.map((at) => ODD.split(";")[at].trim())}): ${error}`);
      }
    }
  }
  expect(Object.fromEntries(faults)).toEqual({});
  expect(JSON.stringify(values)).toBe(before);
});

test("no name is defined twice", () => {
  const names = TOPICS.flatMap(({ functions }) => Object.keys(functions));
  expect(names.filter((name, at) => names.indexOf(name) < at || SKIPPED.has(name) || UNSUPPORTED.has(name))).toEqual(
    [],
  );
});
