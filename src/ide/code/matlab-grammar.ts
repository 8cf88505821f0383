import type { languages } from "monaco-editor/editor";

const OPENING = ["if", "for", "parfor", "while", "switch", "try"];
const CONTINUING = ["elseif", "else", "case", "otherwise", "catch"];
const OTHERS = ["function", "end", "break", "continue", "return", "global", "persistent", "classdef"];

export const MATLAB_KEYWORDS = [...OPENING, ...CONTINUING, ...OTHERS];

const BRACKETS: languages.CharacterPair[] = [
  ["(", ")"],
  ["[", "]"],
  ["{", "}"],
];

export const MATLAB_CONFIGURATION: languages.LanguageConfiguration = {
  comments: { lineComment: "%" },
  brackets: BRACKETS,
  // A single quote is as often a transpose, so it is not closed.
  autoClosingPairs: [
    ...BRACKETS.map(([open, close]) => ({ open, close })),
    { open: '"', close: '"', notIn: ["string", "comment"] },
  ],
  indentationRules: {
    increaseIndentPattern: new RegExp(`^\\s*(${[...OPENING, ...CONTINUING].join("|")})\\b(?!.*\\bend\\s*;?\\s*$)`),
    decreaseIndentPattern: /^\s*(end|else|elseif|catch)\b/,
  },
};

export const MATLAB_GRAMMAR: languages.IMonarchLanguage = {
  keywords: MATLAB_KEYWORDS,
  tokenizer: {
    root: [
      [/^\s*%\{\s*$/, "comment", "@blockComment"],
      [/(%|\.\.\.).*/, "comment"],
      // A quote straight after a value transposes it, so it is taken together with that value.
      [/tt[A-Z]\w*'*/, "type"],
      [/\.[A-Za-z]\w*'*/, "identifier"],
      [/[A-Za-z]\w*'+/, "identifier"],
      [/[A-Za-z]\w*/, { cases: { "@keywords": "keyword", "@default": "identifier" } }],
      [/(\d+(\.(?![.*/\\^'])\d*)?|\.\d+)([eEdD][-+]?\d+)?[ij]?'*/, "number"],
      [/([)\]}])('*)/, ["@brackets", "operator"]],
      [/[([{]/, "@brackets"],
      [/\.'+/, "operator"],
      [/'([^']|'')*'?/, "string"],
      [/"([^"]|"")*"?/, "string"],
    ],
    blockComment: [
      [/^\s*%\{\s*$/, "comment", "@push"],
      [/^\s*%\}\s*$/, "comment", "@pop"],
      [/.+/, "comment"],
    ],
  },
};
