import { describe, expect, test } from "vitest";
import { runKernel } from "../../support/kernel";

const OBJECTS = `for (const name of "abc") { tt.createMonitor(name); tt.createSemaphore(name, 1); tt.createMailbox(name, 1); tt.createEvent(name); }
  const nested = (lock, unlock, outer, inner) => function* () { yield tt[lock](outer) + 2; yield tt[lock](inner) + 1; tt[unlock](inner); tt[unlock](outer); };
  const monitors = (outer, inner) => nested("enterMonitor", "exitMonitor", outer, inner);`;

/** The body starts on line 5. */
const reportOf = (body, options = {}) => runKernel(`${OBJECTS}\n${body}`, options).results.message;

describe("a deadlock is named", () => {
  test("with its place, the time since which it stands, and who holds what", () => {
    // x has a from 0. y has b from 1 and blocks at 3. x has 1 left, and blocks at 4.
    const report = reportOf(
      `tt.createTask("x", 0, 9, monitors("a", "b")); tt.setPriority(2, "x");\ntask("y", 1, 1, monitors("b", "a"));`,
    );
    expect(report).toMatch(/^cpu, task "x", cpu.ts:5, t = 4 s: Deadlock: "x" → "y" → "x"\./);
    expect(report).toContain('"x" waits for the monitor "b", held by "y"; "y" waits for the monitor "a", held by "x"');
  });

  test.each([
    [
      "three monitors on three cores",
      `["ab", "bc", "ca"].forEach((pair, i) => { task(pair, 0, 1, monitors(...pair)); tt.setCPUAffinity(pair, i + 1); });`,
      '"ab" → "bc" → "ca" → "ab"',
    ],
    ["a monitor entered twice", 'task("x", 0, 1, monitors("a", "a"));', '"x" → "x"'],
    [
      "a monitor that the last job kept",
      'tt.createPeriodicTask("x", 0, 5, function* () { yield tt.enterMonitor("a"); });',
      '"x" → "x"',
    ],
    [
      "semaphores that serve as locks",
      'task("x", 0, 2, nested("take", "give", "a", "b")); task("y", 1, 1, nested("take", "give", "b", "a"));',
      '"x" → "y" → "x"',
    ],
    [
      "two writers that each wait for the other to make room",
      `const talker = (inbox, outbox) => function* () { tt.tryFetch(inbox); yield tt.sleep(1); for (;;) yield tt.post(outbox, 0); };
      task("x", 0, 1, talker("a", "b")); task("y", 0, 1, talker("b", "a"));`,
      '"x" → "y" → "x"',
    ],
    [
      "a reader that holds the monitor which its writer needs",
      `task("x", 1, 1, function* () { tt.tryFetch("a"); yield tt.enterMonitor("a"); yield tt.fetch("a"); });
      tt.createPeriodicTask("y", 0, 5, function* () { yield tt.enterMonitor("a"); tt.tryPost("a", 0); tt.exitMonitor("a"); });`,
      '"x" → "y" → "x"',
    ],
    [
      "a cycle, without the task that only waits behind it",
      'task("behind", 5, 1, monitors("a", "c")); task("x", 0, 2, monitors("a", "b")); task("y", 1, 1, monitors("b", "a"));',
      '"x" → "y" → "x"',
    ],
  ])("%s", (_, body, cycle) => {
    expect(reportOf(body, { cores: 3 }).match(/(?<=Deadlock: )[^.]*/g)).toEqual([cycle]);
  });

  test("once for each cycle", () => {
    const report = reportOf('task("x", 0, 1, monitors("a", "a")); task("y", 0, 1, monitors("b", "b"));');
    expect(report.match(/(?<=Deadlock: )[^.]*/g)).toEqual(['"x" → "x"', '"y" → "y"']);
  });
});

describe("ordinary waiting is no deadlock", () => {
  const CONSUMER = 'task("waiter", 0, 1, function* () { for (;;) { yield tt.fetch("a"); tt.retrieve("a"); } });';

  test.each([
    ["a consumer whose producer has finished", `${CONSUMER} task("p", 1, 1, () => (tt.tryPost("a", 0), -1));`],
    ["a consumer that was never sent anything", CONSUMER],
    [
      "a consumer whose producer sleeps",
      `${CONSUMER} task("p", 0, 1, function* () { for (;;) { yield tt.post("a", 0); yield tt.sleep(3); } });`,
    ],
    [
      "a server and a client that waits for an interrupt",
      `task("waiter", 0, 1, function* () { for (;;) { yield tt.fetch("a"); yield tt.post("b", tt.retrieve("a")); } });
      task("client", 0, 1, function* () { for (;;) { yield tt.wait("c"); yield tt.post("a", 0); yield tt.fetch("b"); tt.retrieve("b"); } });
      at(1, () => tt.notify("c"));`,
    ],
    [
      "two workers that share a semaphore which a handler gives",
      `for (const name of ["waiter", "other"]) task(name, 0, 1, function* () { for (;;) yield tt.take("a") + 1; });
      at(5, () => tt.give("a"));`,
    ],
    [
      "a task behind a holder that is still at work",
      'task("holder", 0, 2, function* () { yield tt.enterMonitor("a") + 50; }); task("waiter", 1, 1, monitors("a", "b"));',
    ],
  ])("%s", (_, body) => {
    const { states, results } = runKernel(`${OBJECTS}\n${body}`);
    expect([states("waiter").at(-1)[1], results.message]).toEqual(["waiting", ""]);
  });

  test("a deadlock that a kill has ended", () => {
    const { states, results } = runKernel(`${OBJECTS}
      task("x", 0, 2, monitors("a", "b")); task("y", 1, 1, monitors("b", "a")); at(6, () => tt.killJob("y"));`);
    expect([states("x").slice(-3), results.message]).toEqual([
      [
        [4, "waiting"],
        [6, "running"],
        [7, "idle"],
      ],
      "",
    ]);
  });
});
