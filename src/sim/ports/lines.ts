export interface CodeLine {
  file: string;
  line: number;
}

export const NO_LINE = 0;

/** Follows instrumented code from statement to statement. It only looks. */
export class LineTracker {
  /** The number of the line last passed. Whoever wants to know of some stretch of code sets it to `NO_LINE` first. */
  current = NO_LINE;
  /** The first line with a breakpoint that has been passed since this was last cleared. */
  hit: CodeLine | undefined = undefined;
  private readonly lines: CodeLine[] = [{ file: "", line: 0 }];
  private readonly lastLines = [0];
  private readonly breakpointOf: (CodeLine | undefined)[] = [undefined];
  private breakpoints: readonly CodeLine[] = [];

  /** For the instrumented code to call. */
  readonly pass = <Value>(number: number, value?: Value): Value | undefined => {
    this.current = number;
    this.hit ??= this.breakpointOf[number];
    return value;
  };

  register(place: CodeLine, lastLine: number): number {
    const number = this.lines.push(place) - 1;
    this.lastLines.push(lastLine);
    this.findBreakpoint(number);
    return number;
  }

  lineOf(number: number): CodeLine | undefined {
    return number === NO_LINE ? undefined : this.lines[number];
  }

  breakAt(breakpoints: readonly CodeLine[]): void {
    this.breakpoints = breakpoints;
    this.lines.forEach((_, number) => this.findBreakpoint(number));
  }

  private findBreakpoint(number: number): void {
    const { file, line } = this.lines[number];
    this.breakpointOf[number] = this.breakpoints.find(
      (other) => other.file === file && other.line >= line && other.line <= this.lastLines[number],
    );
  }
}
