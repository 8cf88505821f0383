import type { MappingTable } from "./mapping";
import { CODE } from "./simulink-code";
import { CONTINUOUS } from "./simulink-continuous";
import { DISCRETE } from "./simulink-discrete";
import { MATH } from "./simulink-math";
import { PID } from "./simulink-pid";
import { sampledIfAsked } from "./simulink-reading";
import { SIGNALS } from "./simulink-signals";
import { SOURCES } from "./simulink-sources";
import { dataTypeConversion, inDoubles } from "./simulink-types";

const ALL: MappingTable = {
  ...SOURCES,
  ...MATH,
  ...SIGNALS,
  ...CONTINUOUS,
  ...DISCRETE,
  ...PID,
  ...CODE,
  DataTypeConversion: sampledIfAsked(dataTypeConversion),
};

/** Simulink's own blocks. To add one, add an entry to the table of its topic, and a row to docs/simulink-blocks.md. */
export const SIMULINK_BLOCKS: MappingTable = Object.fromEntries(
  Object.entries(ALL).map(([key, mapping]) => [key, inDoubles(key, mapping)]),
);
