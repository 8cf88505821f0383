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
  private readonly hasBreakpoint = [false];
  private breakpoints: readonly CodeLine[] = [];

  /** For the instrumented code to call. */
  readonly pass = <Value>(number: number, value?: Value): Value | undefined => {
    this.current = number;
    if (this.hasBreakpoint[number]) this.hit ??= this.lines[number];
    return value;
  };

  register(place: CodeLine): number {
    this.hasBreakpoint.push(this.isMarked(place));
    return this.lines.push(place) - 1;
  }

  lineOf(number: number): CodeLine | undefined {
    return number === NO_LINE ? undefined : this.lines[number];
  }

  breakAt(breakpoints: readonly CodeLine[]): void {
    this.breakpoints = breakpoints;
    this.lines.forEach((place, number) => (this.hasBreakpoint[number] = this.isMarked(place)));
  }

  private isMarked({ file, line }: CodeLine): boolean {
    return this.breakpoints.some((other) => other.file === file && other.line === line);
  }
}
