import { describeValue, didYouMean } from "../../text/wording";
import { SimulationError } from "../devs/error";

/** The objects of one kind in a kernel, by name. */
export class Registry<Item> {
  readonly items = new Map<string, Item>();

  constructor(
    readonly kind: string,
    /** The primitive that makes one. */
    private readonly creator: string,
  ) {}

  /** Checks the name for a new object. */
  newName(name: unknown): string {
    if (typeof name !== "string" || name === "") {
      throw new SimulationError({
        cause: `The new ${this.kind} is given ${describeValue(name)} for a name.`,
        cure: "Give it a text that is not empty.",
      });
    }
    if (this.items.has(name)) {
      throw new SimulationError({
        cause: `There is already ${/^[aeiou]/.test(this.kind) ? "an" : "a"} ${this.kind} "${name}".`,
        cure: "Choose another name.",
      });
    }
    return name;
  }

  add(name: string, item: Item): void {
    this.items.set(name, item);
  }

  delete(name: string): void {
    this.items.delete(name);
  }

  find(name: unknown): Item | undefined {
    return this.items.get(name as string);
  }

  get(name: unknown): Item {
    const item = this.find(name);
    if (item !== undefined) return item;
    throw new SimulationError({
      cause: `There is no ${this.kind} ${typeof name === "string" ? `"${name}"` : `named ${describeValue(name)}`}.`,
      cure: didYouMean(String(name), this.items.keys()) ?? `Create it first, with tt.${this.creator}.`,
    });
  }
}
