import { MatlabError } from "../../matlab/error";
import { EMPTY, type Value } from "../../matlab/values";
import { describeValue } from "../../text/wording";
import { type Bridge, callPlainly, type OldKernel, plainArgument, type Primitive } from "./bridge";
import { Parcel } from "./json";

type OldPrimitive = (bridge: Bridge, args: readonly Value[], old: OldKernel) => ReturnType<Primitive>;

const [UNKNOWN_LOG, USER_LOG] = [5, 6];

/** A user log is known by its number among those of the calling task. */
function logging(name: "logNow" | "logStart" | "logStop" | "logValue"): OldPrimitive {
  return (bridge, [number, ...rest], { userLogs }) => {
    const task = bridge.tt.currentTask();
    const log = userLogs.get(task)?.[Number(plainArgument(number)) - 1];
    if (log !== undefined) return callPlainly(bridge, name, [log, ...rest]);
    throw new MatlabError({
      cause: `Task "${task}" has no user log number ${describeValue(plainArgument(number))}.`,
      cure: `Create it with ttCreateLog('${task}', ${USER_LOG}, variable, size). They count from 1 in each task.`,
    });
  };
}

const TABLE: Record<string, OldPrimitive> = {
  ttCreateTask(bridge, args) {
    if (args.length < 4) {
      throw new MatlabError({
        cause: "ttCreateTask is given too few arguments for TrueTime 1.5.",
        cure: "Call ttCreateTask(name, deadline, priority, code, data).",
      });
    }
    const [name, deadline, priority] = args.slice(0, 3).map(plainArgument) as [string, number, number];
    bridge.tt.createTask(name, deadline, bridge.segmentsOf(args[3]), new Parcel(args[4] ?? EMPTY));
    return void bridge.tt.setPriority(priority, name);
  },
  ttCreateJob: (bridge, args) =>
    callPlainly(bridge, "createJob", typeof args[0] === "number" ? args.toReversed() : args),
  ttInitNetwork({ tt, stations }, args) {
    const [network, node, handler] = (args.length < 3 ? [1, ...args] : args).map(plainArgument);
    if (stations.some((station) => station.number === network && station.node === node))
      return void tt.attachNetworkHandler(network as number, handler as string);
    const pair = [network, node].map(describeValue);
    throw new MatlabError({
      cause: `ttInitNetwork makes the kernel node ${pair[1]} of network ${pair[0]}, but its block does not.`,
      cure: `Put [${pair.join(", ")}] in the block's "networks".`,
    });
  },
  ttCreateExternalTrigger: (bridge, args, old) =>
    callPlainly(bridge, "attachTriggerHandler", [++old.triggers, ...args]),
  ttInvokingTask: ({ tt }) => /^(?:DL|WCET)timer:(.*)/s.exec(tt.getInvoker())?.[1] ?? "",
  ttCreateLog(bridge, args, { userLogs }) {
    const [task, kind, variable] = args.map(plainArgument) as [string, number, string];
    if (kind === UNKNOWN_LOG) {
      throw new MatlabError({
        cause: `Tickloom does not have TrueTime 1.5's log of kind ${UNKNOWN_LOG}.`,
        cure: `Use kind 1 to 4, or a user log (kind ${USER_LOG}) with ttLogNow.`,
        isUnsupported: true,
      });
    }
    if (kind !== USER_LOG) return callPlainly(bridge, "createLog", args);
    // Refuses a task that does not exist.
    bridge.tt.getCPUTime(task);
    callPlainly(bridge, "createLog", [variable, ...args.slice(2)]);
    userLogs.set(task, [...(userLogs.get(task) ?? []), variable]);
    return undefined;
  },
  ttLogNow: logging("logNow"),
  ttLogStart: logging("logStart"),
  ttLogStop: logging("logStop"),
  ttLogValue: logging("logValue"),
};

/** The primitives that TrueTime 1.5 has besides, or that mean something else there. */
export const OLD_PRIMITIVES: ReadonlyMap<string, OldPrimitive> = new Map(Object.entries(TABLE));
