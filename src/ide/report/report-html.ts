import { escaped, type Figure, LIGHT } from "../export/svg";

export interface ReportTable {
  header: readonly string[];
  rows: readonly (readonly string[])[];
}

export interface Section {
  title: string;
  /** A paragraph, a picture or a table each. */
  parts: (string | Figure | ReportTable)[];
}

const colour = (name: string) => LIGHT.get(name) ?? "";

const STYLE = `body{max-width:960px;margin:24px auto;padding:0 16px;background:#fff;color:${colour("text")};font:14px/1.5 Inter,system-ui,sans-serif}
h1{font-size:22px}h2{margin-top:24px;font-size:16px;break-after:avoid}p{white-space:pre-line}img{display:block;max-width:100%;height:auto}
table{margin:12px 0;border-collapse:collapse;font-size:13px;font-variant-numeric:tabular-nums}
th,td{padding:4px 12px;border-bottom:1px solid ${colour("border")};text-align:right;overflow-wrap:anywhere}
th{color:${colour("muted")}}tr>:first-child{padding-left:0;text-align:left}`;

/** The file loads nothing and runs nothing. */
const POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";

const row = (tag: string, cells: readonly string[]) =>
  `<tr>${cells.map((cell) => `<${tag}>${escaped(cell)}</${tag}>`).join("")}</tr>\n`;

function partHtml(part: Section["parts"][number], title: string): string {
  if (typeof part === "string") return `<p>${escaped(part)}</p>`;
  if ("rows" in part)
    return `<table>\n${row("th", part.header)}${part.rows.map((cells) => row("td", cells)).join("")}</table>`;
  const source = `data:image/svg+xml,${encodeURIComponent(part.svg)}`;
  return `<img alt="${escaped(title)}" width="${part.width}" height="${part.height}" src="${source}">`;
}

/** One file that needs no other. The first section's title is the page's. */
export function reportHtml(sections: readonly Section[]): string {
  const body = sections
    .filter(({ parts }) => parts.length > 0)
    .flatMap(({ title, parts }, index) => [
      index === 0 ? `<h1>${escaped(title)}</h1>` : `<h2>${escaped(title)}</h2>`,
      ...parts.map((part) => partHtml(part, title)),
    ]);
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<title>${escaped(sections[0].title)}</title>
<style>${STYLE}</style>
${body.join("\n")}
</html>
`;
}
