import { MatlabError } from "../../matlab/error";
import { EMPTY, FunctionHandle, Matrix, type Returned, type Value } from "../../matlab/values";
import type { Kernel, TaskView } from "../../sim/kernel/api";
import { counted } from "../../text/wording";
import { type Bridge, callPlainly, plainArgument, type Primitive } from "./bridge";
import { fromJson, packed, Parcel } from "./json";
import { OLD_PRIMITIVES } from "./old-primitives";

/** Those whose arguments and results are only names and numbers, as in TypeScript. */
const PLAIN = [
  ...["setNumberOfCPUs", "setKernelParameter", "nonPreemptible", "noSchedule", "abortSimulation"],
  ...["killJob", "setNextSegment", "currentTime", "currentTask", "setCPUAffinity", "getCPUAffinity", "getCPUTime"],
  ...["setPriority", "getPriority", "setDeadline", "getDeadline", "setAbsDeadline", "getAbsDeadline"],
  ...["setPeriod", "getPeriod", "setWCET", "getWCET", "setBudget", "getBudget", "getArrival", "getRelease"],
  ...["createJob", "createTimer", "createPeriodicTimer", "removeTimer", "getInvokerTime"],
  ...["attachTriggerHandler", "attachNetworkHandler", "attachDLHandler", "attachWCETHandler"],
  ...["createSemaphore", "give", "createMonitor", "exitMonitor", "createEvent", "notify", "notifyAll", "createMailbox"],
  ...["createCBS", "attachCBS", "setCBSParameters", "getCBSBudget", "getCBSPeriod", "getCBSPeriods", "getCBSOverruns"],
  ...["createTBS", "attachTBS", "attachTimeTriggeredDispatcher"],
  ...["discardUnsentMessages", "setNetworkParameter", "ultrasoundPing"],
  ...["createLog", "logValue", "logNow", "logStart", "logStop"],
] as const satisfies (keyof Kernel)[];

/** The same, but TypeScript's give a 0 to yield, and MATLAB's give nothing. */
const BLOCKING = ["sleep", "sleepUntil", "take", "enterMonitor", "wait", "fetch"] as const satisfies (keyof Kernel)[];

const matlabName = (name: string) => `tt${name[0].toUpperCase()}${name.slice(1)}`;

const isCode = (value: Value) => typeof plainArgument(value) === "string" || value instanceof FunctionHandle;

/** For `(name, numbers…, code, data)`. */
function creating(name: "createTask" | "createPeriodicTask" | "createHandler"): Primitive {
  return (bridge, args) => {
    const at = args.findIndex((arg, index) => index > 0 && isCode(arg));
    if (at < 0 || args.length > at + 2) {
      throw new MatlabError({
        cause: `${matlabName(name)} is given ${at < 0 ? "no code function" : "too many arguments"}.`,
        cure: "End its arguments with the name of the code function, and perhaps the data.",
      });
    }
    (bridge.tt[name] as (...args: unknown[]) => void)(
      ...args.slice(0, at).map(plainArgument),
      bridge.segmentsOf(args[at]),
      new Parcel(args[at + 1] ?? EMPTY),
    );
    return undefined;
  };
}

function needed(args: readonly Value[], count: number, primitive: string): void {
  if (args.length >= count) return;
  throw new MatlabError({
    cause: `${primitive} is given ${counted(args.length, "argument")}.`,
    cure: `Give it ${count}.`,
  });
}

const nameIn = (args: readonly Value[], at = 0) => plainArgument(args[at]) as string;
const numberIn = (args: readonly Value[], at: number) => plainArgument(args[at]) as number;
const listIn = (args: readonly Value[], at: number) => [plainArgument(args[at])].flat(2) as number[];

/** What TypeScript code and `send` blocks send as a list is a column. */
const unpacked = (data: unknown) => fromJson(data, "column");

function withView(bridge: Bridge, code: Value, wanted: number): (view: TaskView) => unknown {
  const call = bridge.callerOf(code);
  bridge.showsData = true;
  return (view) => {
    const [result] = [call([fromJson({ ...view })], wanted)].flat();
    return plainArgument(result);
  };
}

function initKernel(bridge: Bridge, args: readonly Value[]): Returned {
  const [policy, overhead] = args.map(plainArgument);
  const isOwn = args.length > 0 && !(typeof policy === "string" && /^prio[A-Z]+$/.test(policy)) && isCode(args[0]);
  if (policy === "prioRM") bridge.tt.initKernel(({ period }) => (period < Infinity ? period : 1), overhead as number);
  else bridge.tt.initKernel((isOwn ? withView(bridge, args[0], 1) : policy) as "prioFP", overhead as number);
  return undefined;
}

const SPECIAL: Record<string, Primitive> = {
  ttInitKernel(bridge, args) {
    const isOld = typeof plainArgument(args[0]) === "number";
    if (isOld) bridge.old = { triggers: 0, userLogs: new Map() };
    return initKernel(bridge, isOld ? args.slice(2) : args);
  },
  ttGetInitArg: ({ arg }) => arg,
  ttSetUserData: ({ tt }, [value = EMPTY]) => void tt.setUserData(packed(value)),
  ttGetUserData: ({ tt }) => unpacked(tt.getUserData()),

  ttCreateTask: creating("createTask"),
  ttCreatePeriodicTask: creating("createPeriodicTask"),
  ttCreateHandler: creating("createHandler"),
  ttCreateInterruptHandler: creating("createHandler"),
  ttNonPreemptable: ({ tt }, args) => void tt.nonPreemptible(nameIn(args)),
  ttGetInvoker: ({ tt }, _, wanted) => (wanted > 1 ? [tt.getInvoker(), tt.getInvokerTime()] : tt.getInvoker()),
  ttAttachHook(bridge, args) {
    needed(args, 3, "ttAttachHook");
    return void bridge.tt.attachHook(nameIn(args), nameIn(args, 1) as "start", withView(bridge, args[2], 0));
  },
  ttGetData: ({ tt }, args) => unpacked(tt.getData(nameIn(args))),
  ttSetData({ tt }, args) {
    needed(args, 2, "ttSetData");
    // The parcel stays, so that a segment under way still replaces its contents when it returns.
    const data: unknown = tt.getData(nameIn(args));
    if (data instanceof Parcel) data.value = args[1];
    else tt.setData(nameIn(args), new Parcel(args[1]));
    return undefined;
  },

  ttPost(bridge, args) {
    needed(args, 2, "ttPost");
    return void bridge.tt.post(nameIn(args), packed(args[1]));
  },
  ttTryPost({ tt }, args) {
    needed(args, 2, "ttTryPost");
    return Number(tt.tryPost(nameIn(args), packed(args[1])));
  },
  ttRetrieve: ({ tt }, args) => unpacked(tt.retrieve(nameIn(args))),
  ttTryFetch: ({ tt }, args) => unpacked(tt.tryFetch(nameIn(args))),

  ttAnalogIn: ({ tt }, args) => tt.analogIn(numberIn(args, 0)),
  ttAnalogOut: ({ tt }, args) => void tt.analogOut(numberIn(args, 0), numberIn(args, 1)),
  ttCallBlockSystem({ tt }, args) {
    const outputs = tt.callBlockSystem(numberIn(args, 0), listIn(args, 1), nameIn(args, 2));
    return outputs.length === 0 ? new Matrix(1, 0, new Float64Array(0)) : fromJson(outputs);
  },
  ttCreateTimeTriggeredDispatcher: ({ tt }, args) =>
    void tt.createTimeTriggeredDispatcher(nameIn(args), numberIn(args, 1), listIn(args, 2)),

  ttSendMsg({ tt }, args) {
    needed(args, 3, "ttSendMsg");
    return void tt.sendMsg(numberIn(args, 0), packed(args[1]), numberIn(args, 2), numberIn(args, 3), numberIn(args, 4));
  },
  ttGetMsg({ tt }, args, wanted) {
    const message = tt.getMsg<unknown>(numberIn(args, 0));
    const data = unpacked(message?.data);
    return wanted > 1 ? [data, message?.signalPower ?? 0] : data;
  },
};

/** TrueTime 2.0's primitives, by their names in MATLAB. */
export const PRIMITIVES: ReadonlyMap<string, Primitive> = new Map<string, Primitive>([
  ...PLAIN.map((name): [string, Primitive] => [matlabName(name), (bridge, args) => callPlainly(bridge, name, args)]),
  ...BLOCKING.map((name): [string, Primitive] => [
    matlabName(name),
    (bridge, args, wanted) => (callPlainly(bridge, name, args), wanted > 0 ? 0 : undefined),
  ]),
  ...Object.entries(SPECIAL),
]);

/** Whether it is a function of TrueTime 2.0 or 1.5 that Tickloom has, and that no file can hide. */
export function isPrimitive(name: string): boolean {
  return PRIMITIVES.has(name) || OLD_PRIMITIVES.has(name) || name === "init_truetime";
}
