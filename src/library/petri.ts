import type { Net, NetCondition, NetVariable } from "../sim/infonet/api";

/** A place is a variable of the net, whose value is its number of tokens. So it can be read, set, and be an output. */
export type Place = NetVariable<number>;

/** A place, or a place and the arc's weight. */
export type Arc = Place | readonly [place: Place, weight: number];

export interface TransitionDefinition {
  /** A firing takes tokens from these places when it starts. */
  from?: readonly Arc[];
  /** It gives tokens to these places when it ends. */
  to?: readonly Arc[];
  /** Inhibitor arcs: no firing starts while one of these places has as many tokens as the arc's weight. */
  unless?: readonly Arc[];
  /** No firing starts unless this holds. It may read anything in the net, smooth signals included. */
  guard?: NetCondition;
  /** The seconds from a firing's start to its end, 0 unless given. A function is called once for each firing. */
  delay?: number | (() => number);
  /** How many firings can be under way at once, 1 unless given. */
  servers?: number;
  /** Called at the end of each firing, once the tokens are given. It may log and set variables. */
  action?: () => void;
}

export interface PetriNet {
  /** Adds a place with that many tokens, 0 unless given. */
  readonly place: (name: string, tokens?: number) => Place;
  /** Adds a transition. Of those that compete for a token, the one that has waited longest gets it. */
  readonly transition: (name: string, definition: TransitionDefinition) => void;
}

const FIELDS = ["from", "to", "unless", "guard", "delay", "servers", "action"];

function wholeNumber(value: number, least: number, what: string): number {
  if (Number.isInteger(value) && value >= least) return value;
  throw new RangeError(`${what} is ${String(value)}, but must be a whole number, ${least} or more.`);
}

/** The weight of each place. One that is listed twice has the sum. */
function weightsOf(transition: string, arcs: readonly Arc[] = []): [Place, number][] {
  const refusal = `The arcs of "${transition}" must be a list of places, such as [a, [b, 2]] for one token of a and two of b.`;
  if (!(arcs instanceof Array)) throw new TypeError(refusal);
  const weights = new Map<Place, number>();
  for (const arc of arcs) {
    const [place, weight] = arc instanceof Array ? arc : [arc, 1];
    if (typeof place?.set !== "function") throw new TypeError(refusal);
    wholeNumber(weight, 1, `The weight of the arc between "${place.name}" and "${transition}"`);
    weights.set(place, (weights.get(place) ?? 0) + weight);
  }
  return [...weights];
}

function check(name: string, definition: TransitionDefinition): void {
  const stray = Object.keys(definition).find((key) => !FIELDS.includes(key));
  if (stray !== undefined) {
    throw new TypeError(`The transition "${name}" is given "${stray}", but takes only ${FIELDS.join(", ")}.`);
  }
  const { guard } = definition;
  if (guard !== undefined && typeof guard !== "function" && !("value" in Object(guard))) {
    throw new TypeError(
      `The guard of "${name}" must be an object of the net, or a function such as () => x.value > 2.`,
    );
  }
}

function addTransition(net: Net, name: string, definition: TransitionDefinition): void {
  check(name, definition);
  const { guard = () => true, delay = 0, servers = 1, action } = definition;
  const [from, to, unless] = [definition.from, definition.to, definition.unless].map((arcs) => weightsOf(name, arcs));
  const isEnabled = () =>
    from.every(([place, weight]) => place.value >= weight) &&
    unless.every(([place, weight]) => place.value < weight) &&
    (typeof guard === "function" ? guard() : guard.value);

  function* body() {
    for (;;) {
      yield* net.until(isEnabled);
      for (const [place, weight] of from) place.set(place.value - weight);
      const seconds = typeof delay === "function" ? delay() : delay;
      // Without a delay a firing is one stretch, so nobody sees the tokens on their way.
      if (seconds !== 0) yield* net.hold(seconds);
      for (const [place, weight] of to) place.set(place.value + weight);
      action?.();
    }
  }

  wholeNumber(servers, 1, `The number of servers of "${name}"`);
  for (let server = 1; server <= servers; server++) net.process(servers === 1 ? name : `${name} ${server}`, { body });
}

/**
 * A timed Petri net inside an information net: places are variables, and transitions are processes.
 *
 *     const { place, transition } = petriNet(net);
 *     const [queue, done] = [place("queue", 3), place("done")];
 *     transition("serve", { from: [queue], to: [done], delay: 0.5 });
 */
export function petriNet(net: Net): PetriNet {
  return {
    place: (name, tokens = 0) => net.variable(name, wholeNumber(tokens, 0, `The number of tokens in "${name}"`)),
    transition: (name, definition) => addTransition(net, name, definition),
  };
}
