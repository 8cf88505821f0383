import type { Builtin } from "../host";
import { CLASSES } from "./classes";
import { COLLECTIONS } from "./collections";
import { DESIGN } from "./design";
import { ELEMENTWISE } from "./elementwise";
import { ENVIRONMENT } from "./environment";
import { FACTORISATIONS } from "./factorisations";
import { FORMATTING } from "./formatting";
import { MAPS } from "./map";
import { MATRIX_FUNCTIONS } from "./matrix-functions";
import { OPERATORS } from "./operators";
import { PATTERNS } from "./patterns";
import { POLYNOMIALS } from "./polynomials";
import { RANDOM } from "./random";
import { REDUCTIONS } from "./reductions";
import { SCANNING } from "./scanning";
import { SETS } from "./sets";
import { SHAPES } from "./shapes";
import { refusing, SKIPPED, skipping, UNSUPPORTED } from "./skipped";
import { SPECTRA } from "./spectra";
import { SYSTEMS } from "./systems";
import { TEXT } from "./text";
import { checked, type Topic } from "./topic";

export const TOPICS: readonly Topic[] = [
  ELEMENTWISE,
  OPERATORS,
  SHAPES,
  REDUCTIONS,
  SETS,
  CLASSES,
  TEXT,
  PATTERNS,
  FORMATTING,
  SCANNING,
  COLLECTIONS,
  MAPS,
  RANDOM,
  POLYNOMIALS,
  SPECTRA,
  FACTORISATIONS,
  MATRIX_FUNCTIONS,
  SYSTEMS,
  DESIGN,
  ENVIRONMENT,
];

export const BUILTINS: ReadonlyMap<string, Builtin> = new Map([
  ...TOPICS.flatMap(({ functions }) => Object.entries(functions)).map(
    ([name, definition]) => [name, checked(name, definition)] as const,
  ),
  ...[...SKIPPED].map((name) => [name, skipping(name)] as const),
  ...[...UNSUPPORTED].map(([name, details]) => [name, refusing(details)] as const),
]);
