import { expect, test } from "vitest";
import { block, finish, init, model, simulate } from "../support/simulate";

const kernel = (params, files = {}) =>
  model({ parameters: { h: 0.5 }, blocks: [block("cpu", "kernel", params)], files });
const firstEnds = ({ schedule }) =>
  Object.values(schedule).map((rows) => rows.find(([, state]) => state === "idle")[0]);

const slow = { name: "slow", period: 1, cost: 0.1, deadline: 0.2 };
const fast = { name: "fast", period: "=h", cost: 0.2 };

test.each([
  ["rate-monotonic without priorities", { tasks: [slow, fast] }, [0.3, 0.2]],
  [
    "by priority",
    {
      tasks: [
        { ...slow, priority: 1 },
        { ...fast, priority: 2 },
      ],
    },
    [0.1, 0.3],
  ],
  ["by deadline", { tasks: [slow, fast], policy: "prioEDF" }, [0.1, 0.3]],
  ["from their starts", { tasks: [slow, { ...fast, start: 0.15 }] }, [0.1, 0.35]],
])("a table's tasks run %s", (_, params, ends) => {
  expect(firstEnds(finish(kernel(params)))).toEqual(ends);
});

test("an init file chooses the policy for the table's tasks too, and can name them", () => {
  const files = { "k.ts": init('tt.createLog("fast", 1, "response");', "prioDM") };
  expect(finish(kernel({ init: "k.ts", tasks: [slow, fast] }, files)).logs["cpu/response"][0]).toEqual([0.3, 0.3]);
});

test.each([
  [[], /"init" is missing, and the task table is empty/],
  [[slow, { ...fast, period: -1 }], /Task 2: its period is -1. It must be a time above 0/],
  [[{ name: "a", period: 1 }], /Task 1: its cost is missing/],
  [[{ ...slow, prority: 1 }], /unknown field "prority". Did you mean "priority"\?/],
  [[slow, slow], /Two tasks have the name "slow"/],
  [[[1, 2]], /Task 1 is \[1, 2\]. It must be an object/],
  [5, /"tasks" is 5. It must be a list/],
])("the table %j is not valid", (tasks, message) => {
  const results = simulate(kernel({ tasks }));
  expect([results.status, results.message]).toEqual(["invalid", expect.stringMatching(message)]);
});

test("a priority for only some tasks is a warning", () => {
  expect(finish(kernel({ tasks: [slow, { ...fast, priority: 2 }] })).message).toMatch(
    /"slow" gets its period, 1, for one/,
  );
});

test("a policy with two letters swapped is recognised", () => {
  expect(simulate(kernel({ tasks: [slow], policy: "prioEFD" })).message).toMatch(/Did you mean "prioEDF"/);
});
