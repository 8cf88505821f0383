import { quoteAll } from "../text/wording";
import type { Json, Values } from "./document";
import { evaluateValue, type Names } from "./expression/evaluate";
import { LIMITS } from "./limits";
import { ModelError, type Problem } from "./problem";

/** Thrown on use of a parameter that has a problem of its own, so that one slip is reported once. */
export class BrokenParameter extends Error {}

interface Entry {
  source: Json;
  /** Whether a name in its expression means the outer parameter, where there is one of each. */
  looksOutFirst: boolean;
  value?: Json;
  isBroken?: boolean;
  /** Whether it is tunable, or depends on a parameter that is. */
  isTunable?: boolean;
}

/** The parameters of the model or of one subsystem, with those around it. */
export class ParameterScope implements Names {
  readonly problems: Problem[] = [];
  private readonly entries = new Map<string, Entry>();
  private readonly evaluating: string[] = [];
  /** Counts the uses of tunable parameters, for all the scopes of a model. */
  private readonly tunable: { uses: number };

  /**
   * @param defaults Written inside, as a definition's are: their expressions see one another first.
   * @param given Written on a subsystem's block: their expressions see the outer parameters first.
   * @param tunableNames Those of `defaults` that may change during a run.
   */
  constructor(
    defaults: Values | undefined,
    given?: Values,
    private readonly outer?: ParameterScope,
    tunableNames?: ReadonlySet<string>,
  ) {
    this.tunable = outer?.tunable ?? { uses: 0 };
    for (const [name, source] of Object.entries(defaults ?? {}))
      this.entries.set(name, { source, looksOutFirst: false, isTunable: tunableNames?.has(name) });
    for (const [name, source] of Object.entries(given ?? {})) this.entries.set(name, { source, looksOutFirst: true });
    for (const [name, entry] of this.entries) this.settle(name, entry);
  }

  lookUp(name: string): Json | undefined {
    const entry = this.entries.get(name);
    if (!entry) return this.outer?.lookUp(name);
    this.settle(name, entry);
    if (entry.isBroken) throw new BrokenParameter();
    if (entry.isTunable) this.tunable.uses++;
    return entry.value;
  }

  /** Evaluates something in this scope, and finds whether tuning can change it. */
  tracing<Result>(evaluate: () => Result): { result: Result; isTunable: boolean } {
    const before = this.tunable.uses;
    const result = evaluate();
    return { result, isTunable: this.tunable.uses > before };
  }

  known(): string[] {
    return [...this.entries.keys(), ...(this.outer?.known() ?? [])];
  }

  private has(name: string): boolean {
    return this.entries.has(name) || this.outer?.has(name) === true;
  }

  private settle(name: string, entry: Entry): void {
    if (entry.value !== undefined || entry.isBroken) return;
    this.refuseCycle(name);
    const names: Names = {
      known: () => this.known(),
      lookUp: (used) => {
        const isOuter = (entry.looksOutFirst || used === name) && this.outer?.has(used);
        return isOuter ? this.outer?.lookUp(used) : this.lookUp(used);
      },
    };
    this.evaluating.push(name);
    try {
      const { result, isTunable } = this.tracing(() => evaluateValue(entry.source, names));
      entry.value = result;
      entry.isTunable ||= isTunable;
    } catch (error) {
      entry.isBroken = true;
      if (error instanceof ModelError) {
        const [found] = error.problems;
        this.problems.push({ ...found, parameter: name, cause: `Parameter "${name}": ${found.cause}` });
      } else if (!(error instanceof BrokenParameter)) throw error;
    } finally {
      this.evaluating.pop();
    }
  }

  private refuseCycle(name: string): void {
    const start = this.evaluating.indexOf(name);
    if (start >= 0) {
      const cycle = this.evaluating.slice(start);
      throw new ModelError({
        cause:
          cycle.length === 1
            ? `"${name}" is cyclic: it depends on itself.`
            : `${quoteAll(cycle)} are cyclic: they depend on one another.`,
        cure: "Give one of them a value that does not.",
      });
    }
    if (this.evaluating.length > LIMITS.valueDepth) {
      throw new ModelError({
        cause: `over ${LIMITS.valueDepth} parameters each wait for a later one.`,
        cure: "List each after those that it uses.",
      });
    }
  }
}
