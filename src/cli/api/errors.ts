import { formatProblem, ModelError, type Problem } from "../../model/problem";
import type * as Api from "./tickloom";

/** Only the fields that the API promises. */
export function publicProblem(found: Problem): Api.Problem {
  const { severity, cause, cure, path, task, file, line, column, time } = found;
  const optional = { cure, block: path.join("/") || undefined, task, file, line, column, time };
  const known = Object.entries(optional).filter(([, value]) => value !== undefined);
  return { severity, message: formatProblem(found), cause, ...Object.fromEntries(known) };
}

export class TickloomError extends Error implements Api.TickloomError {
  override readonly name = "TickloomError";

  constructor(readonly problems: Api.Problem[]) {
    super(problems.map(({ message }) => message).join("\n"));
  }
}

export async function withPublicErrors<Result>(action: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await action();
  } catch (error) {
    throw error instanceof ModelError ? new TickloomError(error.problems.map(publicProblem)) : error;
  }
}
