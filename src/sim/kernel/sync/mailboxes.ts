import { SimulationError } from "../../devs/error";
import type { CauseId } from "../../devs/outbox";
import { EffectKind } from "../../ports/causes";
import { Fifo } from "../../ports/fifo";
import { ScheduleState } from "../../ports/records";
import { snapshot } from "../../ports/snapshot";
import type { Activity } from "../activity";
import type { Kernel } from "../api";
import { aLimit } from "../checks";
import { Registry } from "../registry";
import type { Scheduler } from "../scheduler";
import type { Obstacle, Task } from "../task";

interface Letter {
  message: unknown;
  cause: CauseId;
}

/** The one message that each caller has fetched and not yet retrieved. Undefined stands for the init function. */
type Reservations = Map<Activity | undefined, Letter>;

class Mailbox implements Obstacle {
  readonly state = ScheduleState.Waiting;
  private readonly letters = new Fifo<Letter>();
  /** Those who wait: readers if it is empty, and writers if it is full. */
  private readonly readers = new Fifo<Task>();
  private readonly writers = new Fifo<{ task: Task; letter: Letter }>();
  private readonly posters = new Set<Activity | undefined>();
  private readonly fetchers = new Set<Activity | undefined>();

  constructor(
    private readonly scheduler: Scheduler,
    private readonly name: string,
    private readonly size: number,
    private readonly reserved: Reservations,
  ) {}

  private get isFull(): boolean {
    return this.letters.length >= this.size;
  }

  tryPost(message: unknown): boolean {
    const { calls, jobs } = this.scheduler;
    this.posters.add(calls.caller);
    if (this.isFull) return false;
    const letter = { message, cause: calls.cause };
    const reader = this.readers.shift();
    if (reader) {
      this.reserved.set(reader, letter);
      jobs.wake(reader);
    } else this.letters.push(letter);
    return true;
  }

  post(message: unknown): void {
    if (this.tryPost(message)) return;
    const { calls, jobs } = this.scheduler;
    const task = calls.requireBlockable("post");
    this.writers.push({ task, letter: { message, cause: calls.cause } });
    jobs.obstruct(task, this);
  }

  tryFetch(): Letter | undefined {
    this.fetchers.add(this.scheduler.calls.caller);
    const letter = this.letters.shift();
    const writer = this.writers.shift();
    if (writer) {
      this.letters.push(writer.letter);
      this.scheduler.jobs.wake(writer.task);
    }
    return letter;
  }

  fetch(): void {
    const { calls, jobs } = this.scheduler;
    if (this.reserved.has(calls.caller)) {
      throw new SimulationError({
        cause: `tt.fetch is called for the mailbox "${this.name}", but the last message has not been retrieved.`,
        cure: "Call tt.retrieve once after each tt.fetch.",
      });
    }
    const letter = this.tryFetch();
    if (letter) return void this.reserved.set(calls.caller, letter);
    const task = calls.requireBlockable("fetch");
    this.readers.push(task);
    jobs.obstruct(task, this);
  }

  describe(): string {
    return `waits for ${this.isFull ? "room" : "a message"} in the mailbox "${this.name}"`;
  }

  abandon(task: Task): void {
    this.readers.remove((reader) => reader === task);
    this.writers.remove((writer) => writer.task === task);
  }

  helpers(task: Task): (Activity | undefined)[] {
    return [...(this.isFull ? this.fetchers : this.posters)].filter((helper) => helper !== task);
  }

  inspect(): unknown {
    return {
      messages: this.letters.toArray().map(({ message }) => snapshot(message)),
      waiting: [...this.readers.toArray(), ...this.writers.toArray().map(({ task }) => task)].map(({ name }) => name),
    };
  }
}

export function mailboxPrimitives(scheduler: Scheduler) {
  const { calls, context } = scheduler;
  const boxes = scheduler.roster.register(new Registry<Mailbox>("mailbox", "createMailbox"));
  const reserved: Reservations = new Map();
  scheduler.jobs.onKill.push((task) => reserved.delete(task));

  /** What the caller does from here on, it does because of this message. */
  function open({ message, cause }: Letter): unknown {
    const { caller } = calls;
    if (caller) caller.cause = context.causes.add(EffectKind.Read, caller.number, cause);
    return message;
  }

  return {
    createMailbox(given, size = Infinity) {
      const name = boxes.newName(given);
      boxes.add(name, new Mailbox(scheduler, name, aLimit(size, `The size of mailbox "${name}"`, 1), reserved));
    },
    post(name, message) {
      boxes.get(name).post(message);
      return 0;
    },
    tryPost: (name, message) => boxes.get(name).tryPost(message),
    fetch(name) {
      boxes.get(name).fetch();
      return 0;
    },
    retrieve(name) {
      boxes.get(name);
      const letter = reserved.get(calls.caller);
      if (letter && reserved.delete(calls.caller)) return open(letter);
      throw new SimulationError({
        cause: `tt.retrieve is called for the mailbox "${name}", but no message has been fetched.`,
        cure: `End the segment before with tt.fetch("${name}"), or use tt.tryFetch.`,
      });
    },
    tryFetch(name) {
      const letter = boxes.get(name).tryFetch();
      return letter && open(letter);
    },
  } satisfies Partial<Kernel>;
}
