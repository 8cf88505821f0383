import { ControlError } from "../../control/arguments";
import { counted } from "../../text/wording";
import { MatlabError } from "../error";
import type { Builtin } from "../host";
import { Fault } from "./arguments";

/** The least and most arguments, the function, and the most results if that is not one. */
export type Definition = readonly [least: number, most: number, run: Builtin, results?: number];

/** A section of docs/matlab-functions.md. */
export interface Topic {
  title: string;
  note?: string;
  functions: Record<string, Definition>;
}

export const MANY = Infinity;

function countError(
  name: string,
  [least, most, , results = 1]: Definition,
  given: number,
  wanted: number,
): MatlabError {
  if (wanted > results) {
    const cause = `${name} gives ${counted(results, "result")}, but is asked for ${wanted}.`;
    return new MatlabError({ cause, cure: "Ask for fewer results.", identifier: "MATLAB:maxlhs" });
  }
  const range = least === most ? "" : most === MANY ? "at least " : `${least} to `;
  return new MatlabError({
    cause: `${name} takes ${range}${counted(most === MANY ? least : most, "argument")}, but is given ${given}.`,
    cure: given < least ? "Add what is missing." : "Leave out the rest.",
    identifier: given < least ? "MATLAB:minrhs" : "MATLAB:maxrhs",
  });
}

function named(name: string, error: unknown): unknown {
  if (error instanceof Fault) return new MatlabError({ ...error.details, cause: `In ${name}, ${error.details.cause}` });
  if (!(error instanceof ControlError)) return error;
  return new MatlabError({ cause: error.fault.replace(/^In \w+/, `In ${name}`), cure: error.cure });
}

/** Counts arguments and results, and puts the function's name into its errors. */
export function checked(name: string, definition: Definition): Builtin {
  const [least, most, run, results = 1] = definition;
  return (args, wanted, session) => {
    if (args.length < least || args.length > most || wanted > results)
      throw countError(name, definition, args.length, wanted);
    try {
      return run(args, wanted, session);
    } catch (error) {
      throw named(name, error);
    }
  };
}

/** A function for each entry of a table. */
export function eachOf<Entry>(
  table: Record<string, Entry>,
  define: (entry: Entry, name: string) => Definition,
): Record<string, Definition> {
  return Object.fromEntries(Object.entries(table).map(([name, entry]) => [name, define(entry, name)]));
}
