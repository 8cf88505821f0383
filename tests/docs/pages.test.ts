import { existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { renderPage } from "../../vite/manual";
import { PAGES, textOf, tokensOf } from "./manual";

const anchorsIn = (markdown) =>
  Array.from(renderPage(markdown).matchAll(/data-anchor="(.*?)"/g), ([, anchor]) => anchor);

const LINKS = PAGES.flatMap((page) =>
  tokensOf(page, "link", "image")
    .filter(({ href }) => !href.startsWith("https://"))
    .map(({ href }) => {
      const [path, anchor] = href.split("#");
      return { page, href, file: path ? join(dirname(page), path) : page, anchor };
    }),
);

test("headings get the anchors that GitHub gives them", () => {
  expect(anchorsIn("# Why?, and `tt.stamp`\n## [A user's](a.md) 2.0\n## Same\n## Same")).toEqual([
    "why-and-ttstamp",
    "a-users-20",
    "same",
    "same-1",
  ]);
});

test("every link leads to a file, and to a heading in it", () => {
  const anchors = new Map(PAGES.map((page) => [page, anchorsIn(textOf(page))]));
  const broken = LINKS.filter(
    ({ file, anchor }) => !existsSync(file) || (anchor && !anchors.get(file)?.includes(anchor)),
  );
  expect(broken.map(({ page, href }) => `${page}: ${href}`)).toEqual([]);
});

test("the manual links only to what the IDE has too", () => {
  const strays = LINKS.filter(
    ({ page, file }) => page !== "README.md" && !/^(docs\/[^/]+\.(md|png)|public\/.+)$/.test(file),
  );
  expect(strays).toEqual([]);
});

test("the contents list every page, and every picture is shown", () => {
  const reached = LINKS.filter(({ page, file }) => page === "docs/README.md" || file.endsWith(".png")).map(
    ({ file }) => file,
  );
  expect(readdirSync("docs").filter((file) => file !== "README.md" && !reached.includes(`docs/${file}`))).toEqual([]);
});

test("each page begins with its title, and has nothing that a browser would take for a tag", () => {
  expect(PAGES.filter((page) => !textOf(page).startsWith("# ") || tokensOf(page, "html").length > 0)).toEqual([]);
});

test("the page of examples has them all", () => {
  const examples = readdirSync("public/examples").filter((name) => name !== "index.json");
  expect(examples.filter((name) => !textOf("docs/examples.md").includes(`\`${name}\``))).toEqual([]);
});

test("the scripts and the source files that the manual names exist", () => {
  const { scripts } = JSON.parse(textOf("package.json"));
  const code = PAGES.flatMap((page) => tokensOf(page, "codespan").map(({ text }) => text));
  const folders = readdirSync("src");
  const paths = code.filter((text) => /^[\w./-]+(\.[jt]sx?|\.cc|\/)$/.test(text) && text.includes("/"));
  const missing = [
    ...code.filter((text) => /^npm run /.test(text) && !(text.split(" ")[2] in scripts)),
    ...paths.filter((path) => /^(src|tests|e2e|vite)\//.test(path) && !existsSync(path)),
    ...paths.filter((path) => folders.includes(path.split("/")[0]) && !existsSync(`src/${path}`)),
  ];
  expect(missing).toEqual([]);
});
