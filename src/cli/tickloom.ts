#!/usr/bin/env node
import { Command, CommanderError, InvalidArgumentError, Option } from "commander";
import { version } from "../../package.json";
import { parseTypedValue } from "../model/overrides";
import { ModelError } from "../model/problem";
import { ENGINE_KINDS } from "../run/protocol";
import { parseDuration } from "../text/quantities";
import { check } from "./commands/check";
import { importDiagram } from "./commands/import";
import { run } from "./commands/run";
import { serve, USUAL_PORT } from "./commands/serve";
import type { SweepFlags } from "./commands/sweep";
import { ExitStatus, OutputError, printable, printProblems } from "./exit";
import { Interruption } from "./interruption";
import { print } from "./output";

function numberThat(
  isFit: (value: number) => boolean,
  wanted: string,
  parse: (text: string) => unknown = parseTypedValue,
) {
  return (text: string): number => {
    const value = parse(text);
    if (typeof value === "number" && isFit(value)) return value;
    throw new InvalidArgumentError(`It must be ${wanted}.`);
  };
}

const aPort = numberThat(
  (port) => Number.isInteger(port) && port >= 0 && port < 65536,
  "a whole number from 0 to 65535",
);
const aSeed = numberThat(Number.isSafeInteger, "a whole number");
const asSeconds = (text: string) => parseDuration(text) ?? parseTypedValue(text);
const aTime = numberThat((time) => time >= 0, "a number of seconds, 0 or more", asSeconds);
const aTimeLimit = numberThat((time) => time > 0, "a number of seconds, above 0", asSeconds);
const aJobCount = numberThat(
  (jobs) => Number.isInteger(jobs) && jobs >= 1 && jobs <= 1024,
  "a whole number from 1 to 1024",
);
const aTaskCount = numberThat((tasks) => Number.isSafeInteger(tasks) && tasks >= 1, "a whole number, 1 or more");

function aRange(text: string): [from: number, to: number] {
  const ends = text.split("..");
  const [from, to] = [ends[0] === "" ? 0 : aTime(ends[0]), ends.at(-1) === "" ? Infinity : aTime(ends.at(-1) ?? "")];
  if (text !== "" && ends.length <= 2 && from <= to) return [from, to];
  throw new InvalidArgumentError("It must be two times in order, such as 0.1..0.25.");
}

const MODEL_HELP = "a .tickloom.json file, a TrueTime diagram (.slx or .mdl), or example:NAME";
const setupOption = () => new Option("--setup <file.m>", "a script to run first, from the folder of a .slx or .mdl");
const setOption = (form = "name=value", help = "give a parameter another value") =>
  new Option(`--set <${form}>`, `${help}; may be repeated`).argParser((assignment, earlier: string[] = []) => [
    ...earlier,
    assignment,
  ]);

function exitingWith<Args extends unknown[]>(command: (...args: Args) => Promise<ExitStatus>) {
  return async (...args: Args) => void (process.exitCode = await command(...args));
}

/** The help or the version, if that is what is asked for. */
const answer: string[] = [];

const program = new Command("tickloom")
  .description("Simulates real-time code and physical plants together. Without a command, serves the IDE.")
  .version(version)
  .configureOutput({ writeOut: (text) => answer.push(text) })
  .exitOverride()
  .enablePositionalOptions()
  .helpCommand(true);

program
  .command("serve", { isDefault: true })
  .description("serve the IDE on this machine")
  .option("--port <number>", `the port to listen on (default: ${USUAL_PORT})`, aPort)
  .option("--no-open", "do not start a browser")
  // As the default command, it gets any word that is no other command.
  .allowExcessArguments()
  .action(
    exitingWith((flags: Parameters<typeof serve>[0], { args: stray }: Command) => {
      if (stray.length === 0) return serve(flags);
      throw new ModelError({
        cause: `There is no command "${stray[0]}".`,
        cure: 'Try "tickloom run MODEL", or "tickloom --help".',
      });
    }),
  );

program
  .command("run")
  .description("simulate a model")
  .argument("<model>", MODEL_HELP)
  .option("--stop <seconds>", "stop at this time, not the model's", aTime)
  .option("--seed <number>", "use this seed, not the model's", aSeed)
  .addOption(setOption())
  .addOption(setupOption())
  .addOption(new Option("--engine <kind>", "both give the same results").choices(ENGINE_KINDS).default("flat"))
  .option("--trace <from..to>", "print the DEVS messages between these times", aRange)
  .option("--json", "print all results as one JSON object")
  .option("--out <folder>", "write all results there as CSV files")
  .action(exitingWith(run));

program
  .command("sweep")
  .description("run a model for each combination of values and each seed; the same command again does what is missing")
  .argument("<model>", MODEL_HELP)
  .argument("[sbatch-options...]", "with --slurm, after a --: options for sbatch, as in -- --time=30")
  .requiredOption("--out <folder>", "keep the results there; runs.csv gets a row for each run")
  .option("--experiment <name>", "one of the model's experiments; other flags replace its parts")
  .addOption(setOption("name=a,b,c", "values and ranges for a parameter, as in 1,2,5 or 0..1:0.25 or 1..100:log5"))
  .option("--seeds <list>", "seeds and ranges of them, as in 1..100 (default: the model's seed)")
  .option("--stop <seconds>", "stop each run at this time, not the model's", aTime)
  .option("--time-limit <seconds>", "end a run after this much real time", aTimeLimit)
  .option("--jobs <number>", "how many runs at once (default: one for each core)", aJobCount)
  .addOption(setupOption())
  .option("--strict", "exit with 1 if any run fails, times out or breaks a metric's limit")
  .option("--slurm", "hand the runs to Slurm as a job array, and wait for it")
  .option("--tasks <number>", "with --slurm: the most tasks to share the runs among (default: 100)", aTaskCount)
  .option("--detach", "with --slurm: do not wait; the same command later gathers the results")
  // Loaded on demand, since it brings the compiler, which would slow the start of the other commands.
  .action(
    exitingWith(async (model: string, sbatchOptions: string[], flags: SweepFlags) =>
      (await import("./commands/sweep")).sweep(model, sbatchOptions, flags),
    ),
  );

// What a sweep has Slurm run on the nodes.
program
  .command("slurm-task <folder> <batches>", { hidden: true })
  .action(
    exitingWith(async (folder: string, batches: string) =>
      (await import("./sweep/slurm-task")).slurmTask(folder, batches),
    ),
  );

program
  .command("check")
  .description("list a model's problems, without simulating it")
  .argument("<model>", MODEL_HELP)
  .addOption(setOption())
  .addOption(setupOption())
  .action(exitingWith(check));

program
  .command("import")
  .description("convert a TrueTime diagram and its .m files into one model file")
  .argument("<diagram>", "a .slx or .mdl file, beside its .m files")
  .requiredOption("--out <model>", "the .tickloom.json file to write")
  .addOption(setOption())
  .addOption(setupOption())
  .action(exitingWith(importDiagram));

// `print` reports a full disk or a closed pipe. A remark that is lost in one must not end the command.
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});

try {
  await program.parseAsync().catch((error: unknown) => {
    if (!(error instanceof CommanderError)) throw error;
    process.exitCode = error.exitCode === 0 ? ExitStatus.Done : ExitStatus.Invalid;
    return print(answer);
  });
} catch (error) {
  if (error instanceof ModelError) {
    printProblems(error.problems);
    process.exitCode = ExitStatus.Invalid;
  } else if (error instanceof OutputError) {
    console.error(`error: ${printable(error.message)}`);
    process.exitCode = ExitStatus.Failed;
  } else if (error instanceof Interruption) process.exitCode = ExitStatus.Interrupted;
  else throw error;
}
