import type { Section } from "./search";

const FOLDER = "/docs/";

// vite/manual.ts has made HTML of these.
const PAGES = import.meta.glob<string>("/docs/*.md", { eager: true, import: "default" });
const IMAGES = import.meta.glob<string>("/docs/*.png", { eager: true, import: "default" });

const NO_SUCH_PAGE = `<h2 data-anchor="">No such page</h2><p>See <a href="README.md">the contents</a>.</p>`;

const HEADINGS = "[data-anchor]";

/** In a template, nothing is fetched yet. */
function parse(html: string): DocumentFragment {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

function redirect(link: HTMLAnchorElement, page: string): void {
  const target = link.getAttribute("href") ?? "";
  const inManual = /^(?:([\w-]+)\.md)?(#.*)?$/.exec(target);
  if (inManual) {
    link.dataset.place = (inManual[1] ?? page) + (inManual[2] ?? "");
    link.href = `?manual=${encodeURIComponent(link.dataset.place)}`;
  } else {
    link.href = target.replace("../public/", "");
    link.target = "_blank";
  }
}

/** Where there is no room for its columns, each cell stands under its column's name. */
function labelCells({ rows: [head, ...rows] }: HTMLTableElement): void {
  for (const { cells } of rows) for (const cell of cells) cell.dataset.label = head.cells[cell.cellIndex].textContent;
}

function addCopyButton(sample: HTMLPreElement): void {
  const frame = Object.assign(document.createElement("div"), { className: "sample" });
  const button = Object.assign(document.createElement("button"), { className: "button outlined", textContent: "Copy" });
  async function copy() {
    try {
      await navigator.clipboard.writeText(sample.textContent);
      button.textContent = "Copied";
    } catch {
      // A site without HTTPS has no clipboard, and a browser may refuse it.
      getSelection()?.selectAllChildren(sample);
      button.textContent = "Selected";
    }
  }
  button.onclick = () => void copy();
  button.onblur = () => (button.textContent = "Copy");
  sample.replaceWith(frame);
  frame.append(button, sample);
}

/** A page, ready to be shown. */
export function contentOf(page: string): DocumentFragment {
  const content = parse(PAGES[`${FOLDER}${page}.md`] ?? NO_SUCH_PAGE);
  for (const image of content.querySelectorAll("img")) image.src = IMAGES[FOLDER + image.getAttribute("src")];
  for (const link of content.querySelectorAll("a")) redirect(link, page);
  content.querySelectorAll("table").forEach(labelCells);
  content.querySelectorAll("pre").forEach(addCopyButton);
  return content;
}

/** A block's heading can also be asked for by its type, which it has in code. */
export function headingAt(content: ParentNode, anchor: string): HTMLElement | undefined {
  const headings = [...content.querySelectorAll<HTMLElement>(HEADINGS)];
  if (anchor === "") return headings.at(0);
  return (
    headings.find(({ dataset }) => dataset.anchor === anchor) ??
    headings.find((heading) => heading.querySelector("code")?.textContent === anchor)
  );
}

/** The whole manual, cut at its headings. */
export function allSections(): Section[] {
  return Object.entries(PAGES).flatMap(([file, html]) => {
    const page = file.slice(FOLDER.length, -".md".length);
    const sections: Section[] = [];
    for (const element of parse(html).children as HTMLCollectionOf<HTMLElement>) {
      const text = element.textContent.replace(/\s+/g, " ");
      if (element.matches(HEADINGS)) {
        const pageTitle = sections.at(0)?.title ?? text;
        sections.push({ place: `${page}#${element.dataset.anchor}`, pageTitle, title: text, text: "" });
      } else sections[sections.length - 1].text += `${text} `;
    }
    return sections;
  });
}
