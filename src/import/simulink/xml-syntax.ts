import { parseXml as parse, XmlElement, XmlError } from "@rgrove/parse-xml";
import { ModelError } from "../../model/problem";
import { damaged, DEEPEST_SECTION, nestedTooDeeply, newSection, type Section, type Source } from "./section";

/** What may hold a "<" that opens no tag, or else a tag, which holds none. */
const MARKUP = /<!--[^]*?(?:-->|$)|<!\[CDATA\[[^]*?(?:\]\]>|$)|<\?[^]*?(?:\?>|$)|<([^<]*)/g;
/** XML forbids them, but Simulink writes one for a letter that its encoding lacks. */
const CONTROL_CHARACTER = /[^\P{Cc}\t\n\r\x7f-\x9f]|&#x0*(?:[0-8bcef]|1[\da-f]);/giu;

/** The parser recurses, so the depth is measured first. */
function checkDepth(source: Source): void {
  let depth = 0;
  for (const { 1: tag, index: offset } of source.text.matchAll(MARKUP)) {
    if (!tag) continue;
    if (tag.startsWith("!"))
      throw damaged({ source, offset }, "The XML has a declaration, which Simulink never writes.");
    if (tag.startsWith("/")) depth--;
    else if (!/^[^>]*\/>/.test(tag.replace(/"[^"]*"|'[^']*'/g, "")) && ++depth > DEEPEST_SECTION)
      throw nestedTooDeeply({ source, offset });
  }
}

function sectionOf(element: XmlElement, source: Source): Section {
  const elements = element.children.filter((child) => child instanceof XmlElement);
  const section = newSection(element.name, { source, offset: element.start }, elements.length > 0 ? "" : element.text);
  section.values = new Map(Object.entries(element.attributes));
  for (const child of elements) {
    if (child.name !== "P") section.children.push(sectionOf(child, source));
    else if (!section.values.has(child.attributes.Name)) section.values.set(child.attributes.Name, child.text);
  }
  return section;
}

export function parseXml(raw: Source): Section {
  const source = { ...raw, text: raw.text.replace(CONTROL_CHARACTER, "\ufffd") };
  checkDepth(source);
  try {
    // A document without a root is an error to the parser.
    return sectionOf(parse(source.text, { includeOffsets: true }).root as XmlElement, source);
  } catch (error) {
    if (!(error instanceof XmlError)) throw error;
    throw new ModelError({
      file: source.file,
      line: source.firstLine + error.line - 1,
      cause: `The XML is damaged or cut off: ${error.message.split(" (line ")[0].slice(0, 200)}.`,
      cure: "Get a whole copy of the file.",
    });
  }
}
