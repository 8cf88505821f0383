import type { LineEnd, SimulinkBlock, SimulinkLine } from "./diagram";
import { childrenOf, damaged, type Section } from "./section";

/** A system's blocks, as its lines name them. */
export interface BlockIndex {
  byName: ReadonlyMap<string, SimulinkBlock>;
  bySid: ReadonlyMap<string, SimulinkBlock>;
}

/** From "2", "in:2", "trigger", "LConn1" or "lconn:1". */
function portOf(written: string): number | string | undefined {
  const numbered = /^(?:in:|out:)?([1-9]\d{0,5})$/.exec(written);
  return numbered ? Number(numbered[1]) : /^(?!in\b|out\b)[a-z]+/.exec(written.toLowerCase())?.[0];
}

function endOf(line: Section, side: "Src" | "Dst", { byName, bySid }: BlockIndex): LineEnd | undefined {
  const [sid, sidPort = ""] = line.values.get(side)?.split("#") ?? [];
  const name = line.values.get(`${side}Block`);
  if (!sid && !name) return undefined;
  const block = sid ? bySid.get(sid) : byName.get(name ?? "");
  if (!block) throw damaged(line, `A line is joined to the block "${sid || name}", which is not in its system.`);
  const port = portOf(sid ? sidPort.trim() : (line.values.get(`${side}Port`) ?? ""));
  if (port === undefined)
    throw damaged(line, `A line is joined to the block "${block.name}", but names no port of it.`);
  return { block, port };
}

export function linesOf(system: Section, blocks: BlockIndex): SimulinkLine[] {
  const lines: SimulinkLine[] = [];
  const follow = (line: Section, trunk: Partial<SimulinkLine>): void => {
    const from = trunk.from ?? endOf(line, "Src", blocks);
    const name = trunk.name || line.values.get("Name");
    const to = endOf(line, "Dst", blocks);
    if (from && to) lines.push({ from, to, ...(name && { name }) });
    for (const branch of childrenOf(line, "Branch")) follow(branch, { from, name });
  };
  for (const line of childrenOf(system, "Line")) follow(line, {});
  return lines;
}
