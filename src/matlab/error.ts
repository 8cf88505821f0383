export interface ErrorDetails {
  cause: string;
  cure?: string;
  /** MATLAB's, such as "Tank:empty". */
  identifier?: string;
  /** Given for a syntax error. An error while running has its place in its stack. */
  place?: { file: string; line: number };
  /** The name that is neither a variable nor a function. */
  undefinedName?: string;
  /** The code is not at fault: it needs what Tickloom does not have. A `try` does not catch that. */
  isUnsupported?: boolean;
}

/** Enough to reach the user's line from the depths of the parser, when it reads the text of an `eval`. */
const STACK_FRAMES = 2000;

/** A fault in MATLAB code, or one that it raises itself. */
export class MatlabError extends Error {
  constructor(readonly details: ErrorDetails) {
    const limit: unknown = Reflect.get(Error, "stackTraceLimit");
    Reflect.set(Error, "stackTraceLimit", STACK_FRAMES);
    super(details.cause);
    Reflect.set(Error, "stackTraceLimit", limit);
  }
}
