import { Phase } from "../devs/clock";
import { AtomicModel, type Identity } from "../devs/model";
import { type CauseId, NO_CAUSE, type Outbox } from "../devs/outbox";
import { type Ticks, toSeconds } from "../devs/time";
import type { Solution } from "./solution";

/**
 * A system of equations as an atomic model. Each step is an internal transition. An input says that a stepwise signal
 * in the equations has changed; the output tells watchers that the trajectory they probed is void.
 */
export class Solver extends AtomicModel {
  private wasCut = false;
  private cause: CauseId = NO_CAUSE;

  constructor(
    identity: Identity,
    readonly solution: Solution,
  ) {
    super(identity, ["in"], ["restart"]);
    // Inputs that change together then restart it once.
    this.phase = Phase.Sense;
  }

  nextEventTime(): Ticks {
    return this.solution.horizon;
  }

  output(outbox: Outbox): void {
    if (this.wasCut && this.routes.length > 0) outbox.emit(0, undefined, this.cause);
  }

  internal(): void {
    this.wasCut = false;
    this.solution.extend();
  }

  external(now: Ticks, _port: number, _value: unknown, cause: CauseId): void {
    this.wasCut = true;
    this.cause = cause;
    this.solution.cutAt(now);
  }

  inspect(): unknown {
    const { equations, stepStart, horizon, stepper } = this.solution;
    const { steps, rejectedSteps, isImplicit } = stepper;
    return {
      step: { from: toSeconds(stepStart), to: toSeconds(horizon) },
      states: equations.states.map(({ path }, index) => ({
        block: path.join("/"),
        atStepStart: this.solution.stateAt(index, stepStart),
      })),
      method: isImplicit ? "implicit" : "explicit",
      steps,
      rejectedSteps,
    };
  }

  describeNext(): string {
    if (this.wasCut) return "restarts with the new input";
    return this.solution.meetsCorner ? "restarts at a corner" : "takes a step";
  }
}
