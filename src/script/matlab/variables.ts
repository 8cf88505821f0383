import type { Workspace } from "../../matlab/host";
import { isBuiltin, namesIn } from "../../matlab/index";
import type { Value } from "../../matlab/values";
import type { Json } from "../../model/document";
import { isMatlabFile, type Form, type Variables } from "../../model/matlab-values";
import { ModelError } from "../../model/problem";
import { describeValue, didYouMean, quoteAll } from "../../text/wording";
import { locate } from "../modules";
import type { Sources } from "../sources";
import { faultOf, isMatlabError } from "./faults";
import type { MatlabFiles } from "./files";
import { fromJson, packed, toJson } from "./json";
import type { Output } from "./output";

interface Surroundings {
  sources: Sources;
  files: MatlabFiles;
  output: Output;
}

/** Whatever MATLAB code has thrown, with its place if that is in a file. */
function explain(error: unknown): ReturnType<typeof faultOf> {
  if (error instanceof ModelError || !(error instanceof Error)) throw error;
  const found = { ...locate(error), ...(isMatlabError(error) ? faultOf(error) : { cause: `${error.message}.` }) };
  return isMatlabFile(found.file) ? found : { ...found, file: undefined, line: undefined };
}

/** A MATLAB workspace as the parameters of a model see it. */
export class WorkspaceVariables implements Variables {
  private readonly releases: (() => void)[] = [];
  /** A parameter can hold others many times over, and each is converted once. */
  private readonly converted = new Map<unknown, Value>();

  constructor(
    private readonly workspace: Workspace,
    private readonly around: Surroundings,
  ) {}

  inner(): Variables {
    return new WorkspaceVariables(this.workspace.inner(), this.around);
  }

  define(name: string, value: Json, isHeld: boolean): void {
    const converted = fromJson(value, "row", this.converted);
    if (typeof value === "object") this.converted.set(value, converted);
    this.workspace.set(name, converted);
    if (isHeld) this.releases.push(this.workspace.hold(name));
  }

  release(): void {
    for (const release of this.releases.splice(0)) release();
  }

  get(name: string): Json | undefined {
    const value = this.workspace.get(name);
    return value === undefined ? undefined : toJson(value, { keepsLogicals: true });
  }

  namesIn(expression: string): string[] {
    try {
      return [...namesIn(expression)];
    } catch (error) {
      // Evaluating it reports that.
      if (isMatlabError(error)) return [];
      throw error;
    }
  }

  evaluate(expression: string, form: Form): Json {
    try {
      const value = this.workspace.evaluate(expression);
      if (form === "sealed") return packed(value) as Json;
      return toJson(value, { keepsColumns: form === "matrix", keepsLogicals: form === "data" });
    } catch (error) {
      const fault = (isMatlabError(error) && error.details.undefinedName && this.lacks(expression)) || explain(error);
      throw new ModelError({
        ...fault,
        cause: `The MATLAB expression ${describeValue(expression)} fails: ${fault.cause}`,
      });
    } finally {
      this.around.output.endLine();
    }
  }

  run(name: string): string[] {
    const { workspace } = this;
    const { file, text } = this.around.sources.named(name);
    const before = new Map(workspace.names().map((variable) => [variable, workspace.get(variable)]));
    try {
      workspace.run(text, file);
    } catch (error) {
      const fault = explain(error);
      throw new ModelError({ ...fault, file: fault.file ?? file });
    } finally {
      this.around.output.endLine();
    }
    return workspace.names().filter((variable) => workspace.get(variable) !== before.get(variable));
  }

  /** Names all the variables that an expression lacks, not only the first. */
  private lacks(expression: string): { cause: string; cure: string } | undefined {
    const { workspace } = this;
    const missing = this.namesIn(expression).filter(
      (name) => workspace.get(name) === undefined && !isBuiltin(name) && !this.around.files.find(name),
    );
    if (missing.length === 0) return undefined;
    return {
      cause: `there is no variable ${quoteAll(missing, "or")}.`,
      cure: didYouMean(missing[0], workspace.names()) ?? "Assign it in a setup script, or make it a parameter.",
    };
  }
}
