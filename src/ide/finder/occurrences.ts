import { type Diagram, type ModelDocument, own, type Values } from "../../model/document";
import { plainText } from "../inspector/field-text";

export type Occurrence = { text: string } & ({ address: string[] } | { file: string; line: number });

function* valuesOf(values: Values | undefined): Generator<string> {
  for (const [name, value] of Object.entries(values ?? {})) yield `${name} = ${plainText(value)}`;
}

/** Each block with its address. A definition is entered once, through its first use. */
function* blocksOf(model: ModelDocument) {
  const entered = new Set<Diagram>();
  const diagrams: [Diagram, string[]][] = [[model, []]];
  for (const [diagram, outer] of diagrams) {
    for (const block of diagram.blocks ?? []) {
      const address = [...outer, block.id];
      yield { block, address };
      const name = block.params?.definition;
      const inner = typeof name === "string" ? own(model.definitions, name) : block;
      if (!inner?.blocks || entered.has(inner)) continue;
      entered.add(inner);
      diagrams.push([inner, address]);
    }
  }
}

/** Where a text stands, whatever its case: in blocks' names, then in types and values, then in the files. */
export function* occurrences(model: ModelDocument, query: string): Generator<Occurrence> {
  const holds = (text: string) => text.toLowerCase().includes(query.toLowerCase());
  for (const { block, address } of blocksOf(model)) if (holds(block.id)) yield { text: block.id, address };
  if (query === "") return;
  for (const text of valuesOf(model.parameters)) if (holds(text)) yield { text, address: [] };
  for (const { block, address } of blocksOf(model)) {
    const texts = [...(holds(block.id) ? [] : [block.type]), ...valuesOf(block.params), ...valuesOf(block.parameters)];
    for (const text of texts) if (holds(text)) yield { text, address };
  }
  for (const [file, code] of Object.entries(model.files ?? {})) {
    for (const [index, text] of code.split(/\r\n?|\n/).entries())
      if (holds(text)) yield { text: text.trim(), file, line: index + 1 };
  }
}
