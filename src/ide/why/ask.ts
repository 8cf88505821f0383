import type { Subject } from "../../run/why/question";

/** Shows the chain of causes of a signal's change, a job, a frame or a stamp. What works it out is fetched then. */
export function askWhy(subject: Subject): void {
  void import("./store").then(({ explain }) => explain(subject));
}
