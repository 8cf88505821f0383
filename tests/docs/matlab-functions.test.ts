import { expect, test } from "vitest";
import { TOPICS } from "../../src/matlab/builtins";
import { SKIPPED, UNSUPPORTED } from "../../src/matlab/builtins/skipped";
import { LANGUAGE_BUILTINS } from "../../src/matlab/language-builtins";

// The list is made from the tables. `npm run docs` writes it again.

const listed = (names) =>
  [...names]
    .sort((a, b) => a.localeCompare(b, "en"))
    .map((name) => `\`${name}\``)
    .join(", ");

test("the list of MATLAB's functions is up to date", async () => {
  const refused = (cure) => [...UNSUPPORTED].filter(([, details]) => details.cure === cure).map(([name]) => name);
  const cures = [...new Set([...UNSUPPORTED.values()].map(({ cure }) => cure))];
  const paragraphs = [
    "# MATLAB functions",
    "The functions that `.m` code can call, besides TrueTime's primitives. Arrays have two dimensions. An argument or an option that Tickloom does not know is an error that names the function.",
    "## The language",
    listed(LANGUAGE_BUILTINS.keys()),
    ...TOPICS.flatMap(({ title, note, functions }) => [
      `## ${title}`,
      listed(Object.keys(functions)),
      ...(note ? [note] : []),
    ]),
    "## Skipped",
    "These do nothing, and warn once for each name. A result asked of one is a dummy handle. Where the result would be data, as in `y = step(sys)`, it can be plotted, printed and computed with, but a condition, a primitive or a param that depends on it is an error.",
    listed(SKIPPED),
    "## Refused",
    "A call of one of these ends the run, even inside a `try`.",
    [
      "| functions | what to do |",
      "| --- | --- |",
      ...cures.map((cure) => `| ${listed(refused(cure))} | ${cure} |`),
    ].join("\n"),
  ];
  await expect(`${paragraphs.join("\n\n")}\n`).toMatchFileSnapshot("../../docs/matlab-functions.md");
});
