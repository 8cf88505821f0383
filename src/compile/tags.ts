import { quoteAll } from "../text/wording";
import type { Findings } from "./findings";
import { type Level, link, type Netlist, type Part } from "./netlist";

const tagOf = ({ params }: Part) => params.tag as string;

/** For each subsystem and tag, the `goto` blocks inside it that are least deep. */
function indexGotos(gotos: readonly Part[]): Map<Level, Map<string, Part[]>> {
  const index = new Map<Level, Map<string, Part[]>>();
  for (const goto of gotos) {
    for (let level: Level | undefined = goto.level; level; level = level.parent) {
      const byTag = index.get(level) ?? new Map<string, Part[]>();
      index.set(level, byTag);
      const rivals = byTag.get(tagOf(goto));
      if (!rivals || goto.path.length < rivals[0].path.length) byTag.set(tagOf(goto), [goto]);
      else if (goto.path.length === rivals[0].path.length) rivals.push(goto);
    }
  }
  return index;
}

/** Joins each `from` to the `goto` of its tag in the nearest subsystem around it that holds one, so copies keep to themselves. */
export function joinTags({ parts }: Netlist, findings: Findings): void {
  const ofType = (type: string) => parts.filter(({ definition }) => definition.type === type);
  const gotos = ofType("goto");
  const soundGotos = gotos.filter(({ isSound }) => isSound);
  const tags = soundGotos.map(tagOf);
  const index = indexGotos(soundGotos);
  for (const from of ofType("from")) {
    const [tag, input] = [tagOf(from), from.inputs[0]];
    let found: Part[] | undefined;
    for (let level: Level | undefined = from.level; level && !found; level = level.parent)
      found = index.get(level)?.get(tag);
    if (from.isSound && found?.length === 1) {
      link(found[0].outputs[0], input);
      input.wireCount++;
      continue;
    }
    input.isInDoubt = true;
    if (findings.isFull || !from.isSound || soundGotos.length < gotos.length) continue;
    findings.add(from, {
      param: "tag",
      cause: found
        ? `${quoteAll(found.map(({ path }) => path.join("/")))} all have the tag "${tag}".`
        : `No goto block has the tag "${tag}".`,
      cure: found ? "Give each its own tag." : (findings.suggest(tag, tags) ?? "Add one, and wire the signal to it."),
    });
  }
}
