import { namesIn } from "../matlab";
import { MatlabError } from "../matlab/error";
import type { Workspace } from "../matlab/host";
import { asMatrix, classOf, type Value } from "../matlab/values";
import type { Json } from "../model/document";
import { toJson } from "../script/matlab/json";
import { quoteAll } from "../text/wording";
import { type Attempt, type Words, wordsOf } from "./attempt";
import { stemOf } from "./code-folder";
import type { OldKernel, Reading, Shape } from "./mapping/mapping";
import type { LineEnd, SimulinkBlock, SimulinkSystem } from "./simulink/diagram";

/** Numbers and lists of them, with no arithmetic that the author would miss. */
const LITERAL = /^(?:[\s,;[\]]|(?:(?<![\d.\]])[-+])?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?(?![\d.]))*$/i;
/** Their values must follow the run's seed. */
const DRAWS = /^rand|rnd$/;

/** A block cannot be converted. */
export class Refusal extends Error {
  constructor(
    readonly words: Words,
    /** It is for want of a variable, which is reported with the others that are missing. */
    readonly isToldElsewhere = false,
  ) {
    super(words.cause);
  }
}

/** The value as a param of that shape, if JSON can hold it as it is. */
function plainForm(value: Value, shape: Shape | undefined): Json | undefined {
  const matrix = asMatrix(value);
  if (!matrix || matrix.elementClass === "char" || matrix.imaginary || !matrix.real.every(Number.isFinite))
    return undefined;
  const { rows, columns, real } = matrix;
  if (shape === "any" && (matrix.elementClass !== "double" || rows > 1)) return undefined;
  if (shape === "any" && real.length === 0 && rows + columns > 0) return undefined;
  if (shape !== "matrix" || real.length === 0) return toJson(value);
  return Array.from({ length: rows }, (_, row) => Array.from({ length: columns }, (_, at) => real[at * rows + row]));
}

const tidied = (text: string) => text.trim().replace(/[;\s]+$/, "") || "[]";

export interface Surroundings {
  attempt: Attempt;
  system: SimulinkSystem;
  workspace: Workspace;
  /** Code calls the diagram, so the ports at its root stay ports. */
  isCalled: boolean;
}

export class BlockReading implements Reading {
  /** The values are those of a mask that the model will not have, so no expression can be kept. */
  fixesValues = false;

  constructor(
    readonly block: SimulinkBlock,
    private readonly path: readonly string[],
    private readonly around: Surroundings,
  ) {}

  text(name: string | readonly string[], fallback: string): string {
    const { parameters, mask, system } = this.block;
    const ofMask = (wanted: string) => mask?.parameters.find((parameter) => parameter.name === wanted)?.value;
    const found = [name].flat().map((wanted) =>
      // A subsystem's own parameters are not what its mask asks for.
      system ? (ofMask(wanted) ?? parameters.get(wanted)) : (parameters.get(wanted) ?? ofMask(wanted)),
    );
    return found.find((value) => value !== undefined) ?? fallback;
  }

  isOn(name: string, fallback: boolean): boolean {
    return /^(on|1)$/.test(this.text(name, fallback ? "on" : "off").trim());
  }

  param(name: string | readonly string[], fallback: string, shape?: Shape): Json {
    const text = tidied(this.text(name, fallback));
    return this.converted(text, shape, LITERAL.test(text));
  }

  expression(text: string, shape?: Shape): Json {
    return this.converted(tidied(text), shape, true);
  }

  value(text: string): Value {
    const { attempt, workspace } = this.around;
    try {
      const missing = attempt.undefinedIn(tidied(text), workspace);
      for (const name of missing) attempt.lacks(name, this.path);
      if (missing.length === 0) return workspace.evaluate(tidied(text));
      throw new Refusal(
        { cause: `It needs ${quoteAll(missing)}.`, cure: "Import it again with a setup script." },
        true,
      );
    } catch (error) {
      if (!(error instanceof MatlabError)) throw error;
      throw new Refusal(this.faultIn(text, error));
    }
  }

  numbers(text: string): number[] {
    const value = this.value(text);
    const matrix = asMatrix(value);
    if (matrix && matrix.elementClass !== "char" && !matrix.imaginary) return [...matrix.real];
    return this.refuse(`"${text}" is of class ${classOf(value)}, where real numbers are wanted.`, "Give it numbers.");
  }

  isKnown(text: string): boolean {
    try {
      return this.around.attempt.undefinedIn(tidied(text), this.around.workspace).length === 0;
    } catch (error) {
      if (!(error instanceof MatlabError)) throw error;
      return false;
    }
  }

  isVariable(name: string): boolean {
    return this.around.workspace.get(name) !== undefined;
  }

  feederOf(input: number): Reading | undefined {
    const feeder = this.around.system.lines.find(({ to }) => to.block === this.block && to.port === input)?.from.block;
    return feeder && new BlockReading(feeder, this.path.with(-1, feeder.name), this.around);
  }

  readersOf(output: number): LineEnd[] {
    const { lines } = this.around.system;
    return lines.filter(({ from }) => from.block === this.block && from.port === output).map(({ to }) => to);
  }

  isFed(input: number): boolean {
    return this.feederOf(input) !== undefined;
  }

  feeds(output: number): boolean {
    return this.readersOf(output).length > 0;
  }

  codeFile(name: string): string | undefined {
    const { code } = this.around.attempt;
    const file = code.find(name);
    if (file !== undefined) code.take(file, this.path);
    return file;
  }

  filesNamed(name: string): string[] {
    return this.around.attempt.code.filesNamed(name);
  }

  addFile(suggestedName: string, text: string): string {
    return this.around.attempt.code.add(suggestedName, text, this.path);
  }

  codeReachedBy(file: string): string[] {
    const { code } = this.around.attempt;
    return [...code.closureOf(file, false)].map((found) => code.text(found));
  }

  tryCall(file: string, args: readonly Value[], wanted: number): readonly Value[] | string {
    try {
      const returned = this.around.attempt.matlab.handle(stemOf(file), file)?.call(args, wanted);
      return [returned ?? []].flat();
    } catch (error) {
      if (!(error instanceof MatlabError)) throw error;
      return error.details.cause;
    }
  }

  tryInit(file: string, args: string): OldKernel | undefined {
    const { matlab, trial, code } = this.around.attempt;
    const values = code.survey(file)?.inputs.length ? [this.value(args)] : [];
    try {
      const init = matlab.handle(stemOf(file), file);
      return init && trial.run(init, values);
    } catch (error) {
      if (!(error instanceof MatlabError)) throw error;
      const words = wordsOf(error);
      throw new Refusal({ ...words, cause: `Its init function, which gives it its ports, fails. ${words.cause}` });
    }
  }

  notice(cause: string, cure?: string): void {
    this.around.attempt.tell("notice", this.path, { cause, cure });
  }

  refuse(cause: string, cure: string): never {
    throw new Refusal({ cause, cure });
  }

  /** An expression that fails stays in its block, for the user to mend or to give a variable. */
  private converted(text: string, shape: Shape | undefined, mayBePlain: boolean): Json {
    const { attempt, workspace } = this.around;
    try {
      const value = this.value(text);
      const isConstant = [...namesIn(text)].every(
        (name) => workspace.get(name) === undefined && attempt.code.find(name) === undefined && !DRAWS.test(name),
      );
      const plain = (mayBePlain && isConstant) || this.fixesValues ? plainForm(value, shape) : undefined;
      return plain ?? { matlab: text };
    } catch (error) {
      if (error instanceof MatlabError) attempt.tell("refused", this.path, this.faultIn(text, error));
      else if (!(error instanceof Refusal)) throw error;
      else if (!error.isToldElsewhere) attempt.tell("refused", this.path, error.words);
      return { matlab: text };
    }
  }

  private faultIn(text: string, error: MatlabError): Words {
    const { file, line, cause, cure } = wordsOf(error);
    const isInFile = file !== undefined && this.around.attempt.code.taken.has(file);
    return { cause: `"${text}" cannot be evaluated. ${cause}`, cure, ...(isInFile && { file, line }) };
  }
}
