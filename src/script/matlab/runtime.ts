import { MatlabError } from "../../matlab/error";
import type { Builtin, MatlabHost } from "../../matlab/host";
import { kindOf, Matlab, survey } from "../../matlab/index";
import { listOf } from "../../matlab/runtime/results";
import { EMPTY, FunctionHandle, type Value } from "../../matlab/values";
import { functionNameOf, type Variables } from "../../model/matlab-values";
import type { Kernel, SegmentFunction } from "../../sim/kernel/api";
import { describeValue, didYouMean } from "../../text/wording";
import { evaluateAs, type LineFollower, locate } from "../modules";
import type { Sources } from "../sources";
import { type Bridge, plainArgument } from "./bridge";
import { MatlabFiles } from "./files";
import { fromJson, type Parcel, toJson } from "./json";
import { OLD_PRIMITIVES } from "./old-primitives";
import { Output, type Printer } from "./output";
import { PRIMITIVES } from "./primitives";
import { WorkspaceVariables } from "./variables";

type Role = "init" | "pathLoss";
type Loaded = (...args: unknown[]) => unknown;

const TRUETIME_NAME = /^tt[A-Z]/;
const SLOT_SHIFTING = ["ttEnableSlotShifting", "ttSetTaskCriticality"];

const READS_DATA = /ttGetData|ttAttachHook/;
const RUNS_TEXT = /\b(?:eval|evalin|str2func)\b|(?:^|[,;])[ \t]*run\b/m;
const PASSES_FUNCTIONS = /@|\b(?:feval|cellfun|arrayfun|structfun|bsxfun)\b/;

/** By the words of a code function's files and of all its kernel's, comments too, so that it errs towards yes. */
function maySeeOldData(own: readonly string[], all: readonly string[]): boolean {
  const have = (texts: readonly string[], words: RegExp) => texts.some((text) => words.test(text));
  return have(own, READS_DATA) || have(own, RUNS_TEXT) || (have(all, PASSES_FUNCTIONS) && have(all, READS_DATA));
}

const callingFile = (init: string) => locate(new Error())?.file ?? init;

function refusing(cause: string, cure: string): Builtin {
  return () => {
    throw new MatlabError({ cause, cure, isUnsupported: true });
  };
}

/** The MATLAB code of one run: its setup scripts, its kernels and its other blocks. */
export class MatlabRuntime {
  /** The base workspace. */
  readonly variables: Variables;
  private readonly files: MatlabFiles;
  private readonly output: Output;
  private readonly host: MatlabHost;
  private readonly matlab: Matlab;
  /** By code function. */
  private readonly seesOldData = new Map<string, boolean>();
  /** The kernel whose code is running. */
  private current: Bridge | undefined = undefined;

  constructor(
    private readonly sources: Sources,
    printer: Printer,
    lines?: LineFollower,
  ) {
    const files = (this.files = new MatlabFiles(sources));
    const output = (this.output = new Output(printer));
    this.host = {
      find: (name, from) => files.find(name, from),
      primitive: (name) => this.primitive(name),
      evaluate: (code, file) => evaluateAs(code, file, lines),
      print: (text) => output.print(text),
      warn: (text) => output.warn(text),
    };
    this.matlab = new Matlab(this.host);
    this.variables = new WorkspaceVariables(this.matlab.base, { sources, files, output });
  }

  /** A file as one block uses it. */
  moduleOf(file: string) {
    let loaded: Loaded | undefined;
    return { file, isMatlab: true, load: (role?: Role) => (loaded ??= this.load(file, role)) };
  }

  /** A file's function, in the form in which a block in this role calls TypeScript code. */
  private load(name: string, role: Role | undefined): Loaded {
    const { file, text } = this.sources.named(name);
    const { inputs, outputs } = survey(text, file);
    if (role === "init") return this.initOf(file, inputs.length > 0) as Loaded;
    if (role === "pathLoss") return this.pathLossOf(file) as Loaded;
    // A session of its own gives each block its own persistent variables.
    const { call } = this.handleOf(functionNameOf(file), file, new Matlab(this.host, this.matlab));
    return (...args) => {
      const values = args.map((arg) => fromJson(arg, "column"));
      const results = listOf(call(values, outputs.length));
      this.output.endLine();
      return results.map((result) => toJson(result));
    };
  }

  private pathLossOf(file: string) {
    const { call } = this.handleOf(functionNameOf(file), file);
    return (watts: number, from: number, x1: number, y1: number, to: number, x2: number, y2: number, time: number) => {
      // TrueTime numbers the nodes from 0 here.
      const [level] = listOf(call([watts, from - 1, x1, y1, to - 1, x2, y2, time], 1));
      this.output.endLine();
      return plainArgument(level);
    };
  }

  private initOf(file: string, takesArg: boolean) {
    return (tt: Kernel, arg: unknown, stations: Bridge["stations"]) => {
      const enter = (handle: FunctionHandle) => (args: readonly Value[], wanted: number) => {
        const outer = this.current;
        this.current = bridge;
        const returned = handle.call(args, wanted);
        this.current = outer;
        this.output.endLine();
        return returned;
      };
      const bridge: Bridge = {
        tt,
        arg: fromJson(arg),
        stations,
        old: undefined,
        callerOf: (code) => enter(this.codeOf(code, file)),
        showsData: false,
        segmentsOf: (code) => {
          const call = bridge.callerOf(code);
          const owning = this.owningCodeOf(code, file);
          const callOwning = owning && enter(owning);
          const segments: SegmentFunction<Parcel> = (segment, data) => {
            const lend = bridge.showsData ? undefined : callOwning;
            const value = lend ? data.value : data.shared();
            data.isLent = lend !== undefined;
            const results = listOf((lend ?? call)([segment, value], 2));
            data.isLent = false;
            data.value = results[1] ?? EMPTY;
            return plainArgument(results[0]) as number;
          };
          return Object.assign(segments, { place: this.placeOf(code, file) });
        },
      };
      enter(this.handleOf(functionNameOf(file), file))(takesArg ? [bridge.arg] : [], 0);
    };
  }

  private codeOf(code: Value, init: string): FunctionHandle {
    if (code instanceof FunctionHandle) return code;
    const name = plainArgument(code);
    if (typeof name === "string") return this.handleOf(name, callingFile(init));
    throw new MatlabError({ cause: `The code is ${describeValue(name)}.`, cure: "Give the name of a function." });
  }

  /** The start of the file that a text names. A handle's function is taken to lie near the line that gives it. */
  private placeOf(code: Value, init: string): { file: string; line: number } | undefined {
    const name = plainArgument(code);
    const found = typeof name === "string" ? this.files.find(name, callingFile(init)) : undefined;
    return found && { file: found.file, line: 1 };
  }

  /** Code may change its data in place, unless it can ask the kernel for the data as it was. */
  private owningCodeOf(code: Value, init: string): FunctionHandle | undefined {
    if (typeof code !== "string") return undefined;
    const from = callingFile(init);
    const key = JSON.stringify([code, from, init]);
    if (!this.seesOldData.has(key)) {
      const own = this.files.textsReachedBy(code, from);
      const all = this.files.textsReachedBy(functionNameOf(init), init);
      this.seesOldData.set(key, maySeeOldData(own, all));
    }
    return this.seesOldData.get(key) ? undefined : this.matlab.owningHandle(code, from);
  }

  private handleOf(name: string, from: string, session = this.matlab): FunctionHandle {
    const handle = this.files.find(name, from) && session.handle(name, from);
    if (handle) return handle;
    throw new MatlabError({
      cause: `There is no file "${name}.m" for the code function "${name}".`,
      cure: didYouMean(name, this.files.names()) ?? "Add it to the model's files.",
    });
  }

  private primitive(name: string): Builtin | undefined {
    if (name === "init_truetime") return () => undefined;
    const [present, old] = [PRIMITIVES.get(name), OLD_PRIMITIVES.get(name)];
    if (!present && !old) return TRUETIME_NAME.test(name) ? this.unknownPrimitive(name) : undefined;
    return (args, wanted) => {
      const bridge = this.current;
      if (old && bridge?.old) return old(bridge, args, bridge.old);
      if (present && bridge) return present(bridge, args, wanted);
      throw new MatlabError(
        bridge
          ? {
              cause: `${name} belongs to TrueTime 1.5, but this kernel is not set up as one of that version.`,
              cure: "Begin with ttInitKernel(inputs, outputs, policy), or use TrueTime 2.0's primitives throughout.",
            }
          : { cause: `${name} is called outside a kernel.`, cure: "Call it in an init function or a code function." },
      );
    };
  }

  private unknownPrimitive(name: string): Builtin | undefined {
    if (SLOT_SHIFTING.includes(name))
      return refusing(`${name} needs slot shifting, which Tickloom does not have.`, "Use a server or a dispatcher.");
    // A user's own function may have such a name, but TrueTime's files are only help text.
    if (kindOf(this.files.find(name)?.text ?? "") !== "comments") return undefined;
    return refusing(
      `${name} is no primitive of TrueTime 2.0 or 1.5: the code is written for a changed TrueTime.`,
      didYouMean(name, PRIMITIVES.keys()) ?? `Write it as a function, in ${name}.m.`,
    );
  }
}
