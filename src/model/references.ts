import { type Block, type Diagram, type ModelDocument, own } from "./document";
import { withImports } from "./file-imports";

// Besides wires, three things name blocks: metrics, the `block` param of these types, and `net.signal("plant/tank.out")` in code.
const NAMING_TYPES = ["position", "fault"];
const SIGNAL_CALL = /(\.signal\(\s*(["'`]))(.*?)(?=\2)/g;

/** Gives the new form of a path that starts at `block`. `head` is its id or a copy's, and `rest` what follows that. */
export type Repath = (block: Block, head: string, rest: string) => string | undefined;

/** The block at which a path starts. Ids may hold "/" and "." themselves, so the longest wins. */
function headOf({ blocks = [] }: Diagram, path: string): { block: Block; head: string } | undefined {
  let found: { block: Block; head: string } | undefined;
  for (const block of blocks.filter(({ id }) => path.startsWith(id))) {
    const tail = block.params?.count === undefined ? /^(?=$|[/.])/ : /^\d*(?=$|[/.])/;
    const number = tail.exec(path.slice(block.id.length))?.[0];
    if (number !== undefined && block.id.length > (found?.block.id.length ?? 0))
      found = { block, head: block.id + number };
  }
  return found;
}

/** Changes, in place, every path that leads through a block of `target`. Call it before the blocks change. */
export function rewriteReferences(model: ModelDocument, target: Diagram, repath: Repath): void {
  function rewritten(from: Diagram, path: string): string {
    const found = headOf(from, path);
    if (!found) return path;
    const { block, head } = found;
    const rest = path.slice(head.length);
    if (from === target) return repath(block, head, rest) ?? path;
    const definition = block.params?.definition;
    const inner = typeof definition === "string" ? own(model.definitions, definition) : block;
    return inner && rest.startsWith("/") ? `${head}/${rewritten(inner, rest.slice(1))}` : path;
  }

  const { files = {} } = model;
  const done = new Set<string>();
  function visit(diagram: Diagram, around: readonly Diagram[]): void {
    // As a run does: from the top, and then from the block's own subsystem outwards.
    const signal = (path: string) =>
      rewritten([model, diagram, ...around].find((at) => headOf(at, path)) ?? model, path);
    for (const block of diagram.blocks ?? []) {
      const { type, params = {} } = block;
      if (type === "subsystem") visit(block, [diagram, ...around]);
      if (NAMING_TYPES.includes(type) && typeof params.block === "string")
        params.block = rewritten(diagram, params.block);
      const named = type === "net" ? Object.values(params).filter((value) => typeof value === "string") : [];
      for (const file of withImports(files, named).filter((name) => !done.has(name))) {
        const text = files[file].replace(SIGNAL_CALL, (_, call: string, quote: string, path: string) => {
          const next = signal(path);
          return call + (next === path ? path : next.replaceAll("\\", "\\\\").replaceAll(quote, `\\${quote}`));
        });
        if (text !== files[file]) done.add(file);
        files[file] = text;
      }
    }
  }
  for (const root of [model, ...Object.values(model.definitions ?? {})]) visit(root, []);

  for (const metric of Object.values(model.metrics ?? {})) {
    for (const field of ["signal", "log", "task", "network"] as const) {
      const path = metric[field];
      if (path !== undefined) metric[field] = rewritten(model, path);
    }
    const { inputs = {} } = metric;
    for (const [name, path] of Object.entries(inputs)) inputs[name] = rewritten(model, path);
  }
}
