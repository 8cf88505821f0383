import { describeValue } from "../../text/wording";
import { SimulationError } from "../devs/error";

/**
 * Lets a user's generator wait with `yield*`, and notices when that is forgotten, which would otherwise skip the wait
 * in silence. `Request` says what it waits for, and `Answer` is what the wait returns.
 */
export class Suspensions<Request, Answer> {
  /** A wait that has been made but not begun. */
  private unbegun: string | undefined;
  private request: { value: Request } | undefined;

  /** What a call such as `p.hold(1)` returns. `begin` gives the request, or the answer if there is no need to wait. */
  offer(call: string, begin: () => { request: Request } | { answer: Answer }): Generator<unknown, Answer, unknown> {
    this.requireBegun();
    this.unbegun = call;
    return this.wait(begin);
  }

  /** Runs the generator to its next wait. Undefined if it ends instead. */
  resume(generator: Iterator<unknown, unknown, unknown>, answer: Answer | undefined): Request | undefined {
    const { done, value } = generator.next(answer);
    const { request } = this;
    this.request = undefined;
    this.requireBegun();
    if (done) return undefined;
    if (request) return request.value;
    throw new SimulationError({
      cause: `The code yields ${describeValue(value)}.`,
      cure: "Wait only with yield* before a call such as hold(seconds).",
    });
  }

  private *wait(begin: () => { request: Request } | { answer: Answer }): Generator<unknown, Answer, unknown> {
    this.unbegun = undefined;
    const begun = begin();
    if ("answer" in begun) return begun.answer;
    this.request = { value: begun.request };
    return (yield) as Answer;
  }

  private requireBegun(): void {
    if (this.unbegun === undefined) return;
    throw new SimulationError({
      cause: `${this.unbegun} is called without yield*, so it would not wait.`,
      cure: `Write yield* ${this.unbegun}(…), with the star.`,
    });
  }
}

export function isGenerator(value: unknown): value is Generator<unknown, unknown, unknown> {
  return typeof value === "object" && value !== null && "next" in value && Symbol.iterator in value;
}
