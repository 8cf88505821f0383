import type { ModelDocument, Values } from "../model/document";
import { resolveFileName } from "../model/file-names";
import { ModelError } from "../model/problem";
import { didYouMean, quoteAll } from "../text/wording";
import { Attempt } from "./attempt";
import { CodeFolder, stemOf } from "./code-folder";
import { tellOfCode } from "./code-notices";
import { convert } from "./convert";
import { laidOut } from "./layout";
import { refuseStrayParameters } from "./parameters";
import type { Folder, Imported, ImportRequest } from "./report";
import { setupCandidates, tellUndefined } from "./setup-script";
import type { SimulinkModel } from "./simulink/diagram";
import { readSimulink } from "./simulink/read";

const CALLBACKS = ["PreLoadFcn", "PostLoadFcn", "InitFcn"];
const SKIPPED_CALLBACKS = ["StartFcn", "PauseFcn", "ContinueFcn", "StopFcn", "CloseFcn"];
/** Every run starts afresh anyway. */
const ONLY_CLEARS = /^(?:clear +(?:functions|mex)\b|[;,\s])*$/;

interface Outcome {
  model: ModelDocument;
  attempt: Attempt;
  setup: string | undefined;
}

function attemptWith(
  source: SimulinkModel,
  folder: Folder,
  diagram: string,
  setup: string | undefined,
  parameters?: Values,
): Outcome {
  function inOrder(isSetupLast: boolean): Outcome {
    const attempt = new Attempt(new CodeFolder(folder, diagram, source.encoding));
    const [preLoad, postLoad, init] = CALLBACKS.map((name) => {
      const text = source.parameters.get(name) ?? "";
      return ONLY_CLEARS.test(text) ? undefined : attempt.code.add(`${stemOf(diagram)}_${name}.m`, text);
    });
    const scripts = isSetupLast ? [preLoad, postLoad, init, setup] : [setup, preLoad, postLoad, init];
    return {
      model: convert(
        source,
        diagram,
        scripts.flatMap((file) => file ?? []),
        attempt,
        parameters,
      ),
      attempt,
      setup,
    };
  }
  const usual = inOrder(true);
  if (setup === undefined || usual.attempt.undefinedNames.size === 0) return usual;
  // A callback may need the script's variables, and the script may clear the callbacks'.
  const other = inOrder(false);
  return other.attempt.undefinedNames.size === 0 ? other : usual;
}

function namedScript(name: string, code: CodeFolder): string {
  const file = resolveFileName(name);
  const found = file === undefined ? undefined : [file, `${file}.m`].find((candidate) => code.has(candidate));
  if (found !== undefined) return found;
  throw new ModelError({
    cause: `The setup script "${name}" is ${file === undefined ? "outside the diagram's folder" : "missing"}.`,
    cure: didYouMean(name, code.own) ?? "Name a .m file from the diagram's folder.",
  });
}

/** Converts a Simulink diagram and its code. It runs the author's scripts. Throws a `ModelError` if it cannot begin. */
export function importModel(folder: Folder, { diagram, setup: chosen, parameters = {} }: ImportRequest): Imported {
  const source = readSimulink(folder.read(diagram), diagram);
  const code = new CodeFolder(folder, diagram, source.encoding);
  const candidates = setupCandidates(code);
  let outcome = attemptWith(source, folder, diagram, chosen === undefined ? undefined : namedScript(chosen, code));
  const given = Object.keys(parameters);
  const undefinedNames = chosen === undefined ? [...outcome.attempt.undefinedNames.keys()] : [];
  // The script is the one that would run without the parameters, if there is such a one.
  const found = [undefinedNames, undefinedNames.filter((name) => !given.includes(name))]
    .flatMap((lacking) => {
      const assignsAll = (file: string) => lacking.every((name) => code.assignedBy(file).includes(name));
      const fitting = lacking.length > 0 ? candidates.filter(assignsAll) : [];
      return fitting.length === 1 ? [{ file: fitting[0], lacking }] : [];
    })
    .at(0);
  refuseStrayParameters(parameters, outcome.attempt, found?.file ?? outcome.setup);
  if (found || given.length > 0)
    outcome = attemptWith(
      source,
      folder,
      diagram,
      found?.file ?? outcome.setup,
      given.length > 0 ? parameters : undefined,
    );
  if (found) {
    const cause = `It is run first, since it is the one script that assigns ${quoteAll(found.lacking)}.`;
    outcome.attempt.tell("notice", [], { file: found.file, cause });
  }

  const { model, attempt, setup } = outcome;
  for (const words of folder.unlisted ?? []) attempt.tell("notice", [], words);
  tellUndefined(attempt);
  tellOfCode(attempt);
  for (const name of SKIPPED_CALLBACKS.filter((name) => !ONLY_CLEARS.test(source.parameters.get(name) ?? "")))
    attempt.tell("skipped", [], { cause: `The callback ${name} is not run.` });
  if (source.hasModelWorkspace)
    attempt.tell("refused", [], {
      cause: "The diagram has a model workspace, which cannot be read.",
      cure: "Move its variables to a setup script.",
    });
  // Code can put a function's name together as it runs, so all that lies beside the diagram comes along.
  const files = new Map([...code.own.map((file) => [file, code.text(file)] as const), ...attempt.code.taken]);
  return {
    model: { ...laidOut(model), files: Object.fromEntries([...files].sort(([a], [b]) => (a < b ? -1 : 1))) },
    entries: attempt.entries,
    setupCandidates: candidates,
    setup,
  };
}
