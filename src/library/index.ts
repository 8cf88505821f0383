// What users' code imports from "tickloom". A released name stays for good.
export type { Atomic, AtomicContext } from "../sim/discrete/api";
export type {
  Code,
  GeneratorCode,
  HookKind,
  Kernel,
  NetworkParameter,
  Outcome,
  Policy,
  ReceivedMessage,
  SegmentFunction,
  TaskLogKind,
  TaskView,
} from "../sim/kernel/api";
export type { PathLoss } from "../sim/network/api";
export { rayleighFading } from "./fading";
export { random } from "./random";
