import GithubSlugger from "github-slugger";
import highlighter from "highlight.js/lib/core";
import javascript from "highlight.js/lib/languages/javascript";
import json from "highlight.js/lib/languages/json";
import matlab from "highlight.js/lib/languages/matlab";
import typescript from "highlight.js/lib/languages/typescript";
import { Marked } from "marked";
import type { Plugin } from "vite";

for (const [name, grammar] of Object.entries({ javascript, json, matlab, typescript }))
  highlighter.registerLanguage(name, grammar);

/** A page of the manual as HTML. Its headings have the anchors that GitHub gives them, so a link works in both. */
export function renderPage(markdown: string): string {
  const slugger = new GithubSlugger();
  const renderer = new Marked({
    renderer: {
      heading({ tokens, depth }) {
        const anchor = slugger.slug(this.parser.parseInline(tokens, this.parser.textRenderer));
        // One level down, since the IDE has the first. Not an id, which could clash with the IDE's own.
        return `<h${depth + 1} data-anchor="${anchor}">${this.parser.parseInline(tokens)}</h${depth + 1}>\n`;
      },
      code({ text, lang: language = "" }) {
        if (!highlighter.getLanguage(language)) return false;
        return `<pre><code>${highlighter.highlight(text, { language }).value}\n</code></pre>\n`;
      },
    },
  });
  return renderer.parse(markdown, { async: false });
}

/** Lets the help import the manual's pages as HTML, so that the IDE needs no Markdown parser. */
export function manual(): Plugin {
  return {
    name: "manual",
    transform: {
      filter: { id: /\/docs\/[^/]+\.md$/ },
      handler: (markdown) => ({ code: `export default ${JSON.stringify(renderPage(markdown))};`, map: null }),
    },
  };
}
