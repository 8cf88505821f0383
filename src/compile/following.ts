import { isSignalFormula, namesIn } from "../blocks/formula-param";
import type { Part } from "./netlist";
import type { ParamValues } from "./read-params";
import { canTake } from "./shape";

/** How far a running block can go towards other params. */
export interface Following {
  /** What it takes: its params, and the numbers of its equations if it has any. Undefined if it takes nothing. */
  taken?: { params: ParamValues; numbers?: number[] };
  /** What keeps its old value, and why. */
  kept?: { what: string; why: string };
}

/** Equal for equal values. A formula's value includes that of each parameter in it. */
export function fingerprintOf(value: unknown): string {
  return JSON.stringify([value], (_, item: unknown) => {
    if (isSignalFormula(item)) return [item.text, namesIn(item.expression).map((name) => item.parameters.lookUp(name))];
    return typeof item === "number" && !Number.isFinite(item) ? String(item) : item;
  });
}

function hasSamePorts(a: Part, b: Part): boolean {
  const portsOf = ({ inputs, outputs }: Part) => [inputs.map(({ name }) => name), outputs.map(({ width }) => width)];
  return fingerprintOf(portsOf(a)) === fingerprintOf(portsOf(b));
}

function hasSameSystem({ definition: { discrete }, params: built, outputs }: Part, params: ParamValues): boolean {
  if (!discrete) return true;
  const [a, b] = [built, params].map((values) => discrete.system(values, outputs[0].width));
  const needsNewOrder = discrete.feedsThrough(params) && !discrete.feedsThrough(built);
  return a.inputWidth === b.inputWidth && a.state.length === b.state.length && !needsNewOrder;
}

const AT_START = "is read only when a run starts";
const listed = (names: readonly string[]) => names.map((name) => `"${name}"`).join(", ");

/** `wanted` is the same block in the model with the new values. */
export function followingOf(part: Part, wanted: Part): Following {
  const { definition, equations } = part;
  const follows = definition.follows?.(part.params) ?? [];
  const changed = Object.keys(part.params).filter(
    (name) => fingerprintOf(part.params[name]) !== fingerprintOf(wanted.params[name]),
  );
  const fixed = changed.filter((name) => !follows.includes(name));
  const kept = fixed.length > 0 ? { what: listed(fixed), why: AT_START } : undefined;
  if (follows.length === 0) return { kept };

  const params = { ...part.params, ...Object.fromEntries(follows.map((name) => [name, wanted.params[name]])) };
  const stuck = {
    kept: { what: listed(changed), why: "would change the block's structure, as a term that began at 0 does" },
  };
  if (changed.length > 0 && (!hasSamePorts(part, wanted) || definition.check?.(params) || !hasSameSystem(part, params)))
    return stuck;
  if (!equations) return { taken: { params }, kept };

  const shape = changed.length > 0 ? equations.restate(params) : equations.built;
  if (!canTake(equations.built, shape)) return stuck;
  const startsElsewhere = shape.initials.some((initial, index) => initial !== equations.built.initials[index]);
  return {
    taken: { params, numbers: shape.numbers.map(({ value }) => value) },
    kept: kept ?? (startsElsewhere ? { what: "Its initial value", why: AT_START } : undefined),
  };
}
