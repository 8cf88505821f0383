// What users' code imports from "tickloom". A released name stays for good.
export * from "../control";
export type { Process } from "../sim/continuous/api";
export type { Atomic, AtomicContext } from "../sim/discrete/api";
export type {
  Net,
  NetCondition,
  NetObject,
  NetProcessDefinition,
  NetValue,
  NetVariable,
  NetWait,
} from "../sim/infonet/api";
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
  Stamp,
  TaskLogKind,
  TaskView,
} from "../sim/kernel/api";
export type { PathLoss } from "../sim/network/api";
export type { Mark } from "../sim/ports/api";
export * from "./aodv";
export { rayleighFading } from "./fading";
export { mark, story } from "./marks";
export { type Arc, type PetriNet, petriNet, type Place, type TransitionDefinition } from "./petri";
export { random } from "./random";
export { stop } from "./stop";
