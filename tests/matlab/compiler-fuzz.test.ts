import { parse as parseJavaScript } from "acorn";
import fc from "fast-check";
import { expect, test } from "vitest";
import { MatlabError } from "../../src/matlab/error";
import { generateProgram } from "../../src/matlab/generator";
import { KEYWORDS } from "../../src/matlab/lexer";
import { parse } from "../../src/matlab/parser";
import { run } from "../support/matlab";
import { CASES } from "./language-cases";

const numRuns = Number(process.env.FUZZ_RUNS ?? 300);
const settings = { numRuns, seed: 1 };
const timeout = 5000 + 10 * numRuns;

const SCRIPTS = Object.values(CASES).flatMap((cases) => cases.map(([code]) => code));
const FUNCTION = `function [t, varargout] = f(s, ~, varargin)
global g; persistent p
switch s
  case {1, 'a'}
    [t, p.q(end + 1)] = g{:};
  otherwise
    hold on % note
    try, return, catch e, end
end
function g
while 1, break, end`;
const PIECES = [
  ...KEYWORDS,
  ..."a x s.a c{1} (end) (:) varargin nargin ans 0 1 2.5 1e999 3i 0x1F [] {} 't' \"s\" ( ) [ ] { } , ; : . ' .' \" @ @() ~ = == && | + - * / \\ ^ .^ % %{ %} ... ` ${ \u2028 \0 é".split(
    " ",
  ),
  ...[" ", " ", "\n", "\n", "\r", "\t"],
];

const piece = fc.constantFrom(...PIECES);
const soup = fc.array(piece, { maxLength: 12 }).map((pieces) => pieces.join(""));
const mutantOf = (source) =>
  fc
    .tuple(
      source,
      fc.array(fc.tuple(fc.nat(1000), fc.nat(3), fc.oneof(piece, fc.constant(""))), { minLength: 1, maxLength: 3 }),
    )
    .map(([text, edits]) =>
      edits.reduce((edited, [place, cut, insert]) => {
        const at = place % (edited.length + 1);
        return edited.slice(0, at) + insert + edited.slice(at + cut);
      }, text),
    );

function unlessRefused(attempt) {
  try {
    return attempt();
  } catch (error) {
    if (error instanceof MatlabError) return undefined;
    throw error;
  }
}

test(
  "any text is refused, or becomes JavaScript of no more lines",
  () => {
    const texts = fc.oneof(soup, mutantOf(fc.constantFrom(...SCRIPTS)), mutantOf(fc.constant(FUNCTION)));
    let compiled = 0;
    const property = fc.property(texts, fc.boolean(), (text, isOpen) => {
      const linker = { constant: () => "k[0]", callee: () => "k[1]", isOpen: () => isOpen };
      const code = unlessRefused(() => generateProgram(parse(text, "f.m"), "f.m", linker));
      if (code === undefined) return;
      compiled++;
      parseJavaScript(`"use strict";${code}`, { ecmaVersion: "latest" });
      expect(code.split("\n").length).toBeLessThanOrEqual(text.split(/\r\n?|\n/).length);
    });
    fc.assert(property, settings);
    expect(compiled).toBeGreaterThan(numRuns / 20);
  },
  timeout,
);

test(
  "a damaged script without loops runs, or fails with a MATLAB error",
  () => {
    const property = fc.property(mutantOf(fc.constantFrom(...SCRIPTS)), (text) => {
      if (!/while|for/.test(text)) unlessRefused(() => run(text));
    });
    fc.assert(property, settings);
  },
  timeout,
);
