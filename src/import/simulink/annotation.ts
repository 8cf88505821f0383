import type { SimulinkSystem } from "./diagram";
import { childrenOf, numbersIn, type Section } from "./section";

const ENTITIES = new Map(Object.entries({ amp: "&", lt: "<", gt: ">", quot: '"', apos: "'", nbsp: " " }));

function characterOf(entity: string, name: string): string {
  if (name[0] !== "#") return ENTITIES.get(name) ?? entity;
  const code = Number(`0${name.slice(1)}`);
  return code <= 0x10ffff ? String.fromCodePoint(code) : entity;
}

/** The result is only ever shown as text, so this need not be proof against markup. */
function plainText(html: string): string {
  return html
    .slice(Math.max(0, html.search(/<body\b/i)))
    .replace(/[\r\n]/g, "")
    .replace(/(?:<br ?\/?>)?<\/(?:p|li|tr|h\d)>|<br ?\/?>/gi, "\n")
    .replace(/<[^<>]*>/g, "")
    .replace(/&(#?\w+);/g, characterOf);
}

/** Pictures and empty frames are left out. */
export function annotationsOf(system: Section): SimulinkSystem["annotations"] {
  return childrenOf(system, "Annotation").flatMap(({ values }) => {
    const written = values.get("Name") ?? values.get("Text") ?? "";
    const isRich = values.get("Interpreter") === "rich" || /^<!DOCTYPE HTML/i.test(written);
    const text = (isRich ? plainText(written) : written).trim();
    const [x = 0, y = 0] = numbersIn(values.get("Position")) ?? [];
    return text === "" ? [] : [{ text, position: [x, y] }];
  });
}
