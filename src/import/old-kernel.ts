import { MatlabError } from "../matlab/error";
import type { Builtin } from "../matlab/host";
import { EMPTY, type FunctionHandle, type Value } from "../matlab/values";
import { LIMITS } from "../model/limits";
import { isPrimitive } from "../script/matlab/primitives";
import type { OldKernel } from "./mapping/mapping";

/** No mailbox fills up and no time passes in a trial, so a loop that waits for either would never end. */
const MOST_CALLS = 1_000_000;

/** What a primitive gives in a trial, if not 0. */
const ANSWERS = new Map<string, Value>([
  ["ttTryPost", 1],
  ["ttTryFetch", EMPTY],
  ["ttGetMsg", EMPTY],
  ["ttGetUserData", EMPTY],
]);

/** Where a task's data stands among the arguments, after its name. */
const DATA_PLACES = new Map([
  ["ttCreateTask", 4],
  ["ttCreatePeriodicTask", 5],
  ["ttCreateInterruptHandler", 3],
  ["ttSetData", 1],
]);

function wholeNumber(value: Value | undefined, what: string, least: number, most: number = LIMITS.ports): number {
  const number = typeof value === "boolean" ? Number(value) : value;
  if (typeof number === "number" && Number.isInteger(number) && number >= least && number <= most) return number;
  throw new MatlabError({
    cause: `${what} is not a whole number from ${least} to ${most.toLocaleString("en")}.`,
    cure: "Correct the call.",
  });
}

/** What one init function has done so far. */
class Notes {
  readonly kernel: OldKernel = { inputs: 0, outputs: 0, triggers: 0, networks: [] };
  /** Known once it has called `ttInitKernel`. */
  isOld: boolean | undefined;
  private readonly data = new Map<Value | undefined, Value>();
  private calls = 0;

  constructor(private readonly arg: Value) {}

  take(name: string, args: readonly Value[]): Value {
    if (++this.calls > MOST_CALLS) {
      throw new MatlabError({
        cause: `The init function has called ${name} and other primitives over a million times.`,
        cure: "Look for a loop that never ends.",
        isUnsupported: true,
      });
    }
    if (name === "ttInitKernel") this.initKernel(args);
    else if (name === "ttInitNetwork") this.initNetwork(args);
    else if (name === "ttCreateExternalTrigger") this.kernel.triggers++;
    else if (name === "ttGetInitArg") return this.arg;
    else if (name === "ttGetData") return this.data.get(args.at(0)) ?? EMPTY;
    const place = DATA_PLACES.get(name);
    if (place !== undefined) this.data.set(args.at(0), args.at(place) ?? EMPTY);
    return ANSWERS.get(name) ?? 0;
  }

  private initKernel([inputs, outputs]: readonly Value[]): void {
    this.isOld = typeof inputs === "number" || typeof inputs === "boolean";
    if (!this.isOld) return;
    this.kernel.inputs = wholeNumber(inputs, "The number of inputs given to ttInitKernel", 0);
    this.kernel.outputs = wholeNumber(outputs, "The number of outputs given to ttInitKernel", 0);
  }

  private initNetwork(args: readonly Value[]): void {
    const [network, node] = args.length > 2 ? args : [1, ...args];
    this.kernel.networks.push([
      wholeNumber(network, "The network given to ttInitNetwork", 1, Number.MAX_SAFE_INTEGER),
      wholeNumber(node, "The node given to ttInitNetwork", 1),
    ]);
  }
}

/** Runs an init function without a kernel, for what TrueTime 1.5 states only in code: the ports and the networks. */
export class InitTrial {
  private notes = new Notes(EMPTY);

  primitive(name: string): Builtin | undefined {
    if (!isPrimitive(name)) return undefined;
    return (args, wanted) => {
      const answer = this.notes.take(name, args);
      return wanted === 0 ? undefined : wanted === 1 ? answer : [answer, ...Array<Value>(wanted - 1).fill(0)];
    };
  }

  /** Undefined unless it is a kernel of TrueTime 1.5. Throws what the code throws. */
  run(init: FunctionHandle, args: readonly Value[]): OldKernel | undefined {
    const notes = (this.notes = new Notes(args.at(0) ?? EMPTY));
    try {
      init.call(args, 0);
    } catch (error) {
      // Code for TrueTime 2.0 needs no trial, and what is wrong with it is for the run to tell.
      if (notes.isOld !== false) throw error;
    } finally {
      this.notes = new Notes(EMPTY);
    }
    return notes.isOld ? notes.kernel : undefined;
  }
}
