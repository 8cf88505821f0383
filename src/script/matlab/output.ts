export type Printer = (text: string, level: "log" | "warning") => void;

/** A line that is never ended is cut here, or it would grow without limit. */
const LONGEST_LINE = 10_000;
/** Code that puts a counter in its warning would fill the memory. */
const MOST_REMEMBERED = 100_000;

/** Gathers what MATLAB code prints into the console's lines. */
export class Output {
  private begun = "";
  private readonly warnings = new Set<string>();

  constructor(private readonly printer: Printer) {}

  print(text: string): void {
    const lines = (this.begun + text).split(/\r?\n/);
    this.begun = lines.pop() ?? "";
    for (const line of lines) if (line.trim() !== "") this.printer(line, "log");
    if (this.begun.length > LONGEST_LINE) this.endLine();
  }

  /** A line belongs to one block and one time, so it ends when the code returns. */
  endLine(): void {
    if (this.begun !== "") this.print("\n");
  }

  /** Each text is said once. */
  warn(text: string): void {
    if (this.warnings.size >= MOST_REMEMBERED) this.warnings.clear();
    if (this.warnings.size < this.warnings.add(text).size) this.printer(text, "warning");
  }
}
