import { MatlabError } from "../error";
import { Cell, FunctionHandle, MatlabObject, Struct, type Value } from "../values";

/** What `catch` binds. */
export class MException extends MatlabObject {
  readonly className = "MException";

  constructor(
    readonly identifier: string,
    readonly message: string,
    /** The error that was caught, which knows its line. */
    private readonly caught?: MatlabError,
  ) {
    super();
  }

  static of(error: MatlabError): MException {
    return new MException(error.details.identifier ?? "", error.details.cause, error);
  }

  display(): string {
    return `  MException with properties:\n    identifier: '${this.identifier}'\n       message: '${this.message}'`;
  }

  raise(): never {
    throw new MatlabError({ cause: this.message, identifier: this.identifier });
  }

  raiseAgain(): never {
    if (this.caught) throw this.caught;
    this.raise();
  }

  override field(name: string): Value | undefined {
    switch (name) {
      case "identifier":
      case "message":
        return this[name];
      case "stack":
        return new Struct(["file", "name", "line"], [], 0, 1);
      case "cause":
        return new Cell(0, 0, []);
      case "getReport":
        return new FunctionHandle(name, () => this.message);
      case "throw":
        return new FunctionHandle(name, () => this.raise());
      case "rethrow":
        return new FunctionHandle(name, () => this.raiseAgain());
      default:
        return undefined;
    }
  }
}
