// What users' code imports from "tickloom". A released name stays for good.
export type { Atomic, AtomicContext } from "../sim/discrete/api";
export type {
  Code,
  GeneratorCode,
  HookKind,
  Kernel,
  Policy,
  SegmentFunction,
  TaskLogKind,
  TaskView,
} from "../sim/kernel/api";
export { random } from "./random";
