import type { LineEnd, SimulinkBlock, SimulinkSystem } from "./simulink/diagram";

export function commentingOf({ parameters }: SimulinkBlock): "on" | "through" | undefined {
  const value = parameters.get("Commented");
  return value === "on" || value === "through" ? value : undefined;
}

/** The system as it runs: without what is commented out, and with each duplicate of an inport joined to the original. */
export function withoutCommented(system: SimulinkSystem): SimulinkSystem {
  const portOf = ({ parameters }: SimulinkBlock) => parameters.get("Port") ?? "1";
  const isLeftOut = (block: SimulinkBlock) => commentingOf(block) !== undefined || block.type === "InportShadow";

  function sourceOf(end: LineEnd): LineEnd | undefined {
    const passed = new Set<LineEnd>();
    let from: LineEnd | undefined = end;
    while (from && commentingOf(from.block) === "through" && !passed.has(from)) {
      const { block, port }: LineEnd = from;
      passed.add(from);
      from = system.lines.find(({ to }) => to.block === block && to.port === port)?.from;
    }
    if (from?.block.type === "InportShadow" && !commentingOf(from.block)) {
      const port = portOf(from.block);
      const block = system.blocks.find((other) => other.type === "Inport" && portOf(other) === port);
      from = block && { block, port: 1 };
    }
    return from && !isLeftOut(from.block) ? from : undefined;
  }

  return {
    ...system,
    blocks: system.blocks.filter((block) => !isLeftOut(block)),
    lines: system.lines.flatMap((line) => {
      const from = isLeftOut(line.to.block) ? undefined : sourceOf(line.from);
      return from ? [{ ...line, from }] : [];
    }),
  };
}
