import type { Seconds, Ticks } from "../devs/time";
import { Fifo } from "../ports/fifo";
import type { StateTrack } from "../ports/recorder";
import { ScheduleState } from "../ports/records";
import { END_OF_JOB, Handler } from "./activity";
import type { Core } from "./core";

// The kernel's own work competes as handlers do, at priorities that only a user's handler can beat.

export const SWITCH_HANDLER = "CShandler";
const SWITCH_PRIORITY = -2000;
const SERVER_PRIORITY = -1000;

/** Does the work of one core's servers and dispatchers. It takes no time, but displaces the running task. */
export class ServerWork extends Handler {
  readonly actions: Fifo<() => void>;

  constructor(core: Core) {
    const actions = new Fifo<() => void>();
    super("the kernel", core, () => (actions.shift()?.(), END_OF_JOB), undefined);
    this.actions = actions;
    this.priority = SERVER_PRIORITY;
  }
}

/** The cost of context switches. Each core pays its own, one invocation for each charge, and all share one row of the schedule. */
export class ContextSwitches {
  isRecorded = true;
  track: StateTrack | undefined = undefined;
  /** By core. */
  readonly handlers: readonly Handler[];

  constructor(cores: readonly Core[], overhead: Seconds) {
    const showAll = (now: Ticks) => {
      const isAny = (wanted: ScheduleState) => this.handlers.some(({ state }) => state === wanted);
      this.track?.set(now, [ScheduleState.Running, ScheduleState.Ready].find(isAny) ?? ScheduleState.Idle);
    };
    this.handlers = cores.map((core) => new Switch(core, overhead, showAll));
  }
}

class Switch extends Handler {
  constructor(
    core: Core,
    overhead: Seconds,
    private readonly showAll: (now: Ticks) => void,
  ) {
    super(SWITCH_HANDLER, core, (segment) => (segment === 1 ? overhead : END_OF_JOB), undefined);
    this.priority = SWITCH_PRIORITY;
  }

  override show(state: ScheduleState, now: Ticks): void {
    this.state = state;
    this.showAll(now);
  }
}
