/** Ends the run successfully, once the present instant is over. The code after the call still runs. */
export function stop(reason?: string): void {
  // Each run gives the code that it loads a `stop` of its own in place of this one.
  throw new Error(`stop(${reason ?? ""}) is called outside a run.`);
}
