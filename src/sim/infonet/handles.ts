import { SimulationError } from "../devs/error";
import type { NetObject, NetValue, NetVariable } from "./api";
import type { Cell, Member } from "./objects";

/** What reading and writing mean just now. */
export interface Access {
  read(cell: Cell): unknown;
  write(cell: Cell, value: unknown): void;
}

/** What a user's code holds of an object. The fields are truly private, so printing one does not print the net. */
export class Handle implements NetObject {
  readonly name: string;
  readonly #member: Member;
  readonly #access: Access;

  constructor(member: Member, access: Access) {
    this.name = member.name;
    this.#member = member;
    this.#access = access;
  }

  /** Undefined unless it is an object of the net with that access. */
  static memberOf(value: unknown, access: Access): Member | undefined {
    return value instanceof Handle && value.#access === access ? value.#member : undefined;
  }
}

export class ValueHandle<Value> extends Handle implements NetValue<Value>, NetVariable<Value> {
  readonly #cell: Cell;
  readonly #access: Access;

  constructor(cell: Cell, access: Access) {
    super(cell, access);
    this.#cell = cell;
    this.#access = access;
  }

  get value(): Value {
    return this.#access.read(this.#cell) as Value;
  }

  set value(_: Value) {
    throw new SimulationError({
      cause: `The code assigns to the value of "${this.name}".`,
      cure: "Only a variable can be written, and only with set(value).",
    });
  }

  set(value: Value): void {
    this.#access.write(this.#cell, value);
  }

  /** Otherwise `level > 2` would be false for ever, in silence. */
  override valueOf(): never {
    throw new SimulationError({
      cause: `The code calculates with the object "${this.name}" itself.`,
      cure: "Write .value after it.",
    });
  }
}
