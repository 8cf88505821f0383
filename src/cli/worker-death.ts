/** For a thread that has ended without an error. */
export const ENDED_BY_CODE = { cause: "The run's code ended its thread." };

/** Why a thread has died, from its error. */
export function explainDeath({ code, message }: NodeJS.ErrnoException, work: "run" | "import" = "run") {
  return code === "ERR_WORKER_OUT_OF_MEMORY"
    ? { cause: `The ${work} ran out of memory.`, cure: "Look for a list in the code that only grows." }
    : { cause: `The ${work} broke off outside any block: ${message.replace(/\.$/, "")}.` };
}
