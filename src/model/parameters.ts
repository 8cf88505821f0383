import { quoteAll } from "../text/wording";
import { DEFAULT_SETTINGS, type Json, type Values } from "./document";
import { drawAt, type DrawSite, within } from "./expression/draws";
import { evaluateValue, type Names } from "./expression/evaluate";
import { CONSTANTS } from "./expression/functions";
import { LIMITS } from "./limits";
import { type Form, unsealed, type Variables } from "./matlab-values";
import { ModelError, type Problem } from "./problem";

/** Thrown on use of a parameter that has a problem of its own, so that one slip is reported once. */
export class BrokenParameter extends Error {}

/** Thrown on use of a value that only MATLAB code can give, where no code is run. That is no problem. */
export class UnknownValue extends BrokenParameter {}

interface Entry {
  source: Json;
  /** Whether a name in its expression means the outer parameter, where there is one of each. */
  looksOutFirst: boolean;
  value?: Json;
  /** The same as MATLAB code sees it. */
  exact?: Json;
  fault?: BrokenParameter;
  /** Whether it is tunable, or depends on a parameter that is. */
  isTunable?: boolean;
}

export interface ScopeOptions {
  /** Scripts that give further variables. */
  setup?: readonly string[];
  /** Those of the model's parameters that may change during a run. */
  tunable?: ReadonlySet<string>;
  /** The model's workspace. Without one, what needs MATLAB is unknown. */
  variables?: Variables;
  /** Whether it is a diagram that code calls. */
  isCalled?: boolean;
  /** What `uniform` draws from. With "none" it gives the middle of its range, wherever it stands. */
  seed?: number | "none";
  /** That of the subsystem, or of its numbered copy. It sets the draws in there apart from all others. */
  path?: readonly string[];
}

/** The parameters of the model or of one subsystem, with those around it. */
export class ParameterScope implements Names {
  readonly problems: Problem[] = [];
  readonly path: readonly string[];
  private readonly entries = new Map<string, Entry>();
  private readonly evaluating: string[] = [];
  /** For all the scopes of a model. It counts the uses of tunable parameters. */
  private readonly shared: { uses: number; isTuned: boolean; runsCode: boolean; hasUnknowns: boolean };
  private readonly seed: number | "none";
  private ownVariables: Variables | undefined;
  /** Of this scope's scripts and those around it. */
  private scripts: "none" | "to come" | "done" | "failed";

  /**
   * @param defaults Written inside, as a definition's are: their expressions see one another first.
   * @param given Written on a subsystem's block: their expressions see the outer parameters first.
   */
  constructor(
    defaults: Values | undefined,
    given?: Values,
    private readonly outer?: ParameterScope,
    { setup = [], tunable, variables, isCalled, seed = DEFAULT_SETTINGS.seed, path = [] }: ScopeOptions = {},
  ) {
    this.seed = outer?.seed ?? seed;
    this.path = path;
    this.shared = outer?.shared ?? { uses: 0, isTuned: !!tunable?.size, runsCode: !!variables, hasUnknowns: false };
    // A diagram that code calls sees what the model's scripts have left in its workspace.
    this.scripts = outer?.scripts ?? (variables && isCalled ? "done" : "none");
    this.ownVariables = variables;
    for (const [name, source] of Object.entries(defaults ?? {}))
      this.entries.set(name, { source, looksOutFirst: false, isTunable: tunable?.has(name) });
    for (const [name, source] of Object.entries(given ?? {})) this.entries.set(name, { source, looksOutFirst: true });
    if (!outer && setup.length > 0) this.setUpModel(setup);
    this.settleAll();
    if (outer && setup.length > 0) this.setUpMask(setup);
  }

  /** Whether anything in the model has needed a value that only a run can give. */
  get hasUnknowns(): boolean {
    return this.shared.hasUnknowns;
  }

  /** Whether it or a scope around it has setup scripts. */
  get hasScripts(): boolean {
    return this.scripts !== "none";
  }

  lookUp(name: string): Json | undefined {
    const entry = this.entries.get(name);
    if (!entry) return this.outer?.lookUp(name);
    this.settle(name, entry);
    if (entry.fault) throw entry.fault;
    if (entry.isTunable) this.shared.uses++;
    return entry.value;
  }

  variable(name: string): Json | undefined {
    if (this.scripts === "none" || (!this.shared.runsCode && CONSTANTS.has(name))) return undefined;
    const value = this.needVariables().get(name);
    if (value === undefined && this.scripts === "failed" && !CONSTANTS.has(name)) throw new BrokenParameter();
    return value;
  }

  matlab(expression: string, form: Form): Json {
    const variables = this.needVariables();
    // This evaluates those that are yet to be, and meets those that are broken.
    for (const name of variables.namesIn(expression)) if (name !== this.evaluating.at(-1)) this.lookUp(name);
    try {
      return variables.evaluate(expression, form);
    } catch (error) {
      throw error instanceof ModelError && this.scripts === "failed" ? new BrokenParameter() : error;
    }
  }

  draw(site: DrawSite): number {
    return this.seed === "none" ? 0.5 : drawAt(this.seed, this.path, site);
  }

  /** What the params of one of its blocks see. */
  ofBlock(id: string): Names {
    return within(this, id);
  }

  /** The draws of one of its parameters. No block has the empty id. */
  drawsOf(parameter: string): Names["draw"] {
    return (site) => this.draw(["", parameter, ...site]);
  }

  /** Evaluates something in this scope, and finds whether tuning can change it. */
  tracing<Result>(evaluate: () => Result): { result: Result; isTunable: boolean } {
    const before = this.shared.uses;
    const result = evaluate();
    return { result, isTunable: this.shared.uses > before };
  }

  known(): string[] {
    return [...this.entries.keys(), ...(this.outer?.known() ?? [])];
  }

  private has(name: string): boolean {
    return this.entries.has(name) || this.outer?.has(name) === true;
  }

  /** Made when first needed: most subsystems have no MATLAB in them. */
  private get variables(): Variables | undefined {
    if (this.ownVariables || !this.shared.runsCode) return this.ownVariables;
    this.ownVariables = this.outer?.variables?.inner();
    for (const [name, { exact }] of this.entries)
      if (exact !== undefined) this.ownVariables?.define(name, exact, false);
    return this.ownVariables;
  }

  private needVariables(): Variables {
    // A script can derive any variable from any parameter.
    if (this.shared.isTuned) this.shared.uses++;
    const { variables } = this;
    if (variables) return variables;
    this.shared.hasUnknowns = true;
    throw new UnknownValue();
  }

  /** The parameters that can do without the scripts come before them, and are held. The others get a second try. */
  private setUpModel(setup: readonly string[]): void {
    this.scripts = "to come";
    this.settleAll();
    this.problems.length = 0;
    for (const entry of this.entries.values()) entry.fault = undefined;
    this.runScripts(setup);
    this.ownVariables?.release();
  }

  /** The scripts come after the parameters, and can change them. */
  private setUpMask(setup: readonly string[]): void {
    if (this.shared.runsCode && [...this.entries.values()].some(({ fault }) => fault)) this.scripts = "failed";
    for (const name of this.runScripts(setup).filter((changed) => this.has(changed))) {
      const value = this.variable(name) ?? null;
      this.entries.set(name, { source: value, value, looksOutFirst: false, isTunable: this.shared.isTuned });
    }
  }

  private runScripts(setup: readonly string[]): string[] {
    if (this.scripts === "failed") return [];
    this.scripts = "done";
    try {
      return setup.flatMap((file) => this.variables?.run(file) ?? []);
    } catch (error) {
      if (!(error instanceof ModelError)) throw error;
      this.problems.push(...error.problems);
      this.scripts = "failed";
      return [];
    }
  }

  private settleAll(): void {
    for (const [name, entry] of this.entries) this.settle(name, entry);
  }

  private settle(name: string, entry: Entry): void {
    if (entry.value !== undefined || entry.fault) return;
    this.refuseCycle(name);
    const home = (entry.looksOutFirst && this.outer) || this;
    let isSealed = false;
    const names: Names = {
      known: () => this.known(),
      lookUp: (used) => {
        const isOuter = (entry.looksOutFirst || used === name) && this.outer?.has(used);
        if (isOuter) return this.outer?.lookUp(used);
        // As in h = "=2 * h", of a script's variable.
        const isVariable = used === name && this.scripts !== "to come";
        return (isVariable ? home.variable(used) : undefined) ?? this.lookUp(used);
      },
      variable: (used) => home.variable(used),
      matlab(expression) {
        isSealed = true;
        return home.matlab(expression, "sealed");
      },
      draw: this.drawsOf(name),
    };
    this.evaluating.push(name);
    try {
      const { result, isTunable } = this.tracing(() => evaluateValue(entry.source, names, "numbers", true));
      entry.exact = result;
      entry.value = isSealed ? unsealed(result) : result;
      entry.isTunable ||= isTunable;
      this.ownVariables?.define(name, result, this.scripts === "to come");
    } catch (error) {
      entry.fault = error instanceof BrokenParameter ? error : new BrokenParameter();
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
