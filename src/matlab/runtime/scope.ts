import type { Value } from "../values";
import { unsupported } from "./faults";
import { share } from "./ownership";

/** Holds a variable that more than one piece of code can reach. */
export class Box {
  constructor(public value: Value | undefined) {}
}

/** Has the value from the scope around, until it is given one of its own. */
class InheritingBox implements Box {
  private own: Value | undefined;

  constructor(private readonly inherited: () => Value | undefined) {}

  get value(): Value | undefined {
    return this.own ?? this.inherited();
  }

  set value(value: Value | undefined) {
    this.own = value;
  }
}

const MOST_IGNORED = 100_000;

/** Ignores what is assigned to it, for as long as it is held. */
export class HeldBox implements Box {
  isHeld = true;
  private ignored = 0;

  constructor(
    private readonly name: string,
    private kept: Value | undefined,
  ) {}

  get value(): Value | undefined {
    return this.kept;
  }

  set value(value: Value | undefined) {
    if (!this.isHeld) this.kept = value;
    // A loop that waits for it to change would never end.
    else if (++this.ignored > MOST_IGNORED)
      unsupported(
        `The script keeps assigning "${this.name}", which is a parameter of the model.`,
        "Rename one of the two.",
      );
  }
}

/** Declaring a variable global gives it another box. */
interface Variable {
  box: Box;
}

/** Variables kept by name: a workspace's, or those of a function that runs scripts or the like. */
export class Scope {
  private readonly variables = new Map<string, Variable>();

  constructor(
    private readonly outer?: Scope,
    /** The call that it belongs to. */
    readonly call?: { inputCount: number; outputCount: number; caller: Scope | undefined },
  ) {}

  variable(name: string, initial?: Value): Variable {
    let variable = this.variables.get(name);
    if (!variable) this.variables.set(name, (variable = { box: this.emptyBox(name) }));
    if (initial !== undefined) variable.box.value = initial;
    return variable;
  }

  get(name: string): Value | undefined {
    return share(this.variables.get(name)?.box.value) ?? this.outer?.get(name);
  }

  set(name: string, value: Value): void {
    this.variable(name, value);
  }

  /** Keeps a variable as it is, until the function that this returns is called. */
  hold(name: string): () => void {
    const box = (this.variable(name).box = new HeldBox(name, this.get(name)));
    return () => void (box.isHeld = false);
  }

  clear(name: string): void {
    const variable = this.variable(name);
    if (!(variable.box instanceof HeldBox && variable.box.isHeld)) variable.box = this.emptyBox(name);
  }

  names(): string[] {
    const own = [...this.variables].filter(([, { box }]) => box.value !== undefined).map(([name]) => name);
    return [...new Set([...own, ...(this.outer?.names() ?? [])])];
  }

  private emptyBox(name: string): Box {
    const { outer } = this;
    return outer ? new InheritingBox(() => outer.get(name)) : new Box(undefined);
  }
}
