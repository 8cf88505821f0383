import { describeValue, didYouMean } from "../../text/wording";
import { SimulationError } from "../devs/error";
import { after, NEVER, toTicks } from "../devs/time";
import type { RunContext } from "../ports/context";
import type { UserLogs } from "../ports/user-logs";
import type { Net, NetWait } from "./api";
import type { Graph } from "./graph";
import { type Access, Handle, ValueHandle } from "./handles";
import type { Journal } from "./journal";
import { Cell, Condition, Process } from "./objects";
import type { Queues, Wait } from "./queues";

/** The parts of a net that its code works on. */
export interface NetParts {
  context: RunContext;
  graph: Graph;
  queues: Queues;
  logs: UserLogs;
  journal: Journal | undefined;
  clock: Cell;
  arg: unknown;
  isBuilding: () => boolean;
  addSignal: (name: string) => Cell;
}

const PROCESS_FIELDS = ["start", "continue", "body"];

function fail(cause: string, cure: string): never {
  throw new SimulationError({ cause, cure });
}

function checkName(call: string, name: unknown): string {
  if (typeof name === "string" && name !== "") return name;
  return fail(`net.${call} is given ${describeValue(name)} for a name.`, "Give it a text first.");
}

/** Checks the calls of a user's code, and carries them out. */
class Calls implements Access {
  constructor(private readonly parts: NetParts) {}

  read(cell: Cell): unknown {
    const { graph } = this.parts;
    if (cell.kind === "formula" && this.isInBody) graph.stabilise();
    return graph.read(cell);
  }

  write(cell: Cell, value: unknown): void {
    const { graph, queues, journal } = this.parts;
    this.requireWriter("sets", cell.name);
    if (cell.kind !== "variable") fail(`"${cell.name}" is a ${cell.kind}, so it cannot be set.`, "Set a variable.");
    if (cell.isRemoved) {
      fail(`The variable "${cell.name}" is set after it was removed.`, "Remove it later, or add a new variable.");
    }
    cell.value = value;
    graph.mark(cell);
    if (queues.active) journal?.wrote(queues.active, cell);
  }

  variable(name: string, initial: unknown): Cell {
    const { graph } = this.parts;
    this.requireWriter("adds", checkName("variable", name));
    return graph.add(new Cell(graph.nextId(), name, "variable", initial));
  }

  signal(name: string): Cell {
    const { graph, isBuilding, addSignal } = this.parts;
    this.requireWriter("adds", checkName("signal", name));
    if (!isBuilding()) {
      fail(
        `The signal "${name}" is added during the run.`,
        "Call net.signal while the net is built, outside any body.",
      );
    }
    const known = graph.members.get(name);
    return known?.kind === "signal" ? known : graph.add(addSignal(name));
  }

  derive(name: string, formula: unknown): Cell {
    const { graph } = this.parts;
    this.requireWriter("adds", checkName("derive", name));
    if (typeof formula !== "function") {
      fail(`The formula "${name}" is ${describeValue(formula)}, not a function.`, "Write () => before it.");
    }
    return graph.add(new Cell(graph.nextId(), name, "formula", undefined, formula as () => unknown));
  }

  process(name: string, definition: unknown): Process {
    const { graph, queues } = this.parts;
    this.requireWriter("adds", checkName("process", name));
    const fields = Object(definition) as Record<string, unknown>;
    const stray = Object.keys(fields).find((key) => !PROCESS_FIELDS.includes(key));
    if (stray !== undefined) {
      const cure = didYouMean(stray, PROCESS_FIELDS) ?? "A process has only start, continue and body.";
      fail(`The process "${name}" is given "${stray}".`, cure);
    }
    const { body } = fields;
    if (typeof body !== "function") fail(`The process "${name}" has no body.`, "Give it { *body() { … } }.");
    const process = new Process(graph.nextId(), name, (body as () => unknown).bind(definition));
    for (const role of ["start", "continue"] as const) {
      if (fields[role] === undefined) continue;
      process[role] = new Condition(process, this.testOf(fields[role], role, name));
    }
    queues.add(graph.add(process));
    return process;
  }

  remove(object: unknown): void {
    const { graph, queues } = this.parts;
    const member =
      Handle.memberOf(object, this) ??
      fail(
        `net.remove is given ${describeValue(object)}, which is no object of this net.`,
        "Give it what variable, signal, derive or process returned.",
      );
    this.requireWriter("removes", member.name);
    if (member.isRemoved) return;
    graph.remove(member);
    if (member.kind === "process") queues.remove(member);
  }

  hold(seconds: unknown): NetWait {
    this.requireBody("net.hold");
    // Rounded first, since `time - net.now` can come out a last bit below 0.
    const delay = typeof seconds !== "number" ? NaN : seconds === Infinity ? NEVER : toTicks(seconds);
    if (!(delay >= 0)) fail(`net.hold is given ${describeValue(seconds)}.`, "Give it 0 or more seconds, or Infinity.");
    return this.offer("net.hold", () => after(this.parts.context.clock.now, delay));
  }

  until(condition: unknown): NetWait {
    const test = this.testOf(condition, "until", this.requireBody("net.until").name);
    return this.offer("net.until", () => test);
  }

  private offer(call: string, wait: () => Wait): NetWait {
    return this.parts.queues.suspensions.offer(call, () => ({ request: wait() }));
  }

  private testOf(condition: unknown, role: string, process: string): () => unknown {
    if (typeof condition === "function") return condition as () => unknown;
    const member = Handle.memberOf(condition, this);
    if (member instanceof Cell) return () => this.parts.graph.read(member);
    return fail(
      `The ${role} condition of "${process}" is ${member ? `the process "${member.name}"` : describeValue(condition)}.`,
      "Give a variable, signal or formula of this net, or a function such as () => level.value > 2.",
    );
  }

  private get isInBody(): boolean {
    const { queues, graph } = this.parts;
    return queues.active !== undefined && graph.reader === undefined;
  }

  private requireBody(call: string): Process {
    const { active } = this.parts.queues;
    if (active && this.isInBody) return active;
    return fail(
      `${call} is called outside the body of a process.`,
      "Only a process can wait. Add one with net.process.",
    );
  }

  private requireWriter(verb: string, name: string): void {
    if (this.isInBody || this.parts.isBuilding()) return;
    const { reader } = this.parts.graph;
    if (!reader) {
      fail(
        `Code outside the net ${verb} "${name}".`,
        "Write the value to an output or a log, and let the net read that with net.signal.",
      );
    }
    const culprit = reader instanceof Cell ? `The formula "${reader.name}"` : `A condition of "${reader.owner.name}"`;
    fail(`${culprit} ${verb} "${name}", but it may only read.`, "Do that in the body of a process.");
  }
}

/** The `net` that a user's code receives. Its functions need no `this`, so they can be passed around. */
export function createNet(parts: NetParts): Net<unknown> {
  const { context, graph, logs } = parts;
  const calls = new Calls(parts);
  return {
    arg: parts.arg,
    get now() {
      return graph.read(parts.clock) as number;
    },
    variable: (name, initial) => new ValueHandle(calls.variable(name, initial), calls),
    signal: (name) => new ValueHandle(calls.signal(name), calls),
    derive: (name, formula) => new ValueHandle(calls.derive(name, formula), calls),
    process: (name, definition) => new Handle(calls.process(name, definition), calls),
    remove: (object) => calls.remove(object),
    hold: (seconds) => calls.hold(seconds),
    until: (condition) => calls.until(condition),
    log(name, value) {
      if (!graph.trial) logs.write(name, value);
    },
    stop(reason) {
      if (!graph.trial) context.stop(reason);
    },
  };
}
