import { ControlError } from "../../control/arguments";
import { counted } from "../../text/wording";
import { MatlabError } from "../error";
import type { Session } from "../host";
import { isList } from "../runtime/results";
import { MatlabObject, type Returned, type Value } from "../values";
import { Fault } from "./arguments";
import { withheldAmong } from "./withheld";

type Run<Context> = (args: readonly Value[], wanted: number, session: Context) => Returned;

/** The least and most arguments, the function, and the most results if that is not one. */
export type Definition<Context = Session> = readonly [least: number, most: number, run: Run<Context>, results?: number];

/** A section of docs/matlab-functions.md. */
export interface Topic {
  title: string;
  note?: string;
  functions: Record<string, Definition>;
}

export const MANY = Infinity;

function countError(
  name: string,
  [least, most, , results = 1]: Definition<never>,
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

const firstOf = (list: readonly Value[], wanted: number): Returned => (wanted > 1 ? list.slice(0, wanted) : list[0]);

/** Counts arguments and results, and puts the function's name into its errors. */
export function checked<Context>(name: string, definition: Definition<Context>): Run<Context> {
  const [least, most, run, results = 1] = definition;
  return (args, wanted, session) => {
    if (args.length < least || args.length > most || wanted > results)
      throw countError(name, definition, args.length, wanted);
    const withheld = withheldAmong(args);
    if (withheld) return wanted === 0 ? undefined : wanted > 1 ? new Array<Value>(wanted).fill(withheld) : withheld;
    try {
      const returned = run(args, wanted, session);
      return results > 1 && isList(returned) ? firstOf(returned, wanted) : returned;
    } catch (error) {
      throw named(name, error);
    }
  };
}

/** Lets an object, such as a linear system, answer for itself. */
export function overloaded(name: string, [least, most, run, results]: Definition): Definition {
  const ask: Run<Session> = (args, wanted, session) =>
    (args[0] instanceof MatlabObject && wanted <= 1 ? args[0].operate?.(name, args) : undefined) ??
    run(args, wanted, session);
  return [least, most, ask, results];
}

/** A function for each entry of a table. */
export function eachOf<Entry>(
  table: Record<string, Entry>,
  define: (entry: Entry, name: string) => Definition,
): Record<string, Definition> {
  return Object.fromEntries(Object.entries(table).map(([name, entry]) => [name, define(entry, name)]));
}
