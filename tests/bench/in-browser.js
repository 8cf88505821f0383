// Runs the workloads named on the command line, or all, in the IDE with its timeline live, in turn with the command line.
import { runInPage, withModel } from "./running-in-page.js";
import { median, ROUNDS, runModel } from "./measure.js";
import { chosenWorkloads } from "./workloads/index.js";

const [MOST_RATIO, MOST_MILLISECONDS] = [1.3, 100];

async function runRound(workload, round) {
  const model = workload.model(round);
  const command = runModel(model);
  workload.work(command);
  const page = await withModel(model, runInPage);
  if (page.transitions !== command.transitions)
    throw new Error(`The page made ${page.transitions} transitions, and the command line ${command.transitions}.`);
  return { command, page };
}

const HEADER = ["command (s)", "page (s)", "ratio", "task (ms)", "start (s)", "its task", "opening's task"];
const print = (name, cells, verdict = "") =>
  console.log(name.padEnd(18), ...cells.map((cell, column) => cell.padStart(HEADER[column].length + 1)), verdict);
const milliseconds = (length) => (length === 0 ? "< 50" : length.toFixed(0));

console.log(
  `Medians of ${ROUNDS} rounds, each in a fresh browser. A task is the longest on the page's thread: the first`,
);
console.log("during the run and the drawing of its end, the next from the click on Run until the model is compiled.");
print("", HEADER);
for (const workload of chosenWorkloads(process.argv.slice(2))) {
  const rounds = [];
  for (let round = 0; round < ROUNDS; round++) rounds.push(await runRound(workload, round));
  const of = (figure) => median(rounds.map(figure));
  const ratio = of(({ page, command }) => page.seconds / command.wallSeconds);
  const [running, starting, opening] = ["running", "starting", "opening"].map((phase) =>
    of(({ page }) => page.tasks[phase]),
  );
  const misses = [
    ratio > MOST_RATIO && `OVER ${MOST_RATIO} ×`,
    Math.max(running, starting) > MOST_MILLISECONDS && `OVER ${MOST_MILLISECONDS} ms`,
  ];
  print(
    workload.name,
    [
      ...[of(({ command }) => command.wallSeconds), of(({ page }) => page.seconds), ratio].map((value) =>
        value.toFixed(2),
      ),
      milliseconds(running),
      of(({ page }) => page.startSeconds).toFixed(2),
      ...[starting, opening].map(milliseconds),
    ],
    misses.filter(Boolean).join(", "),
  );
}
