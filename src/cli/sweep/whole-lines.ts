import { closeSync, openSync, readSync } from "node:fs";

const READ_SIZE = 1 << 16;
const NEWLINE = 10;

/** The lines from a byte on, each with its place. A last line without its end is torn, or is still being written. */
export function* wholeLines(file: string, from: number): Generator<{ text: string; start: number; end: number }> {
  const descriptor = openSync(file, "r");
  try {
    let buffer = Buffer.allocUnsafe(READ_SIZE);
    for (let offset = from; ;) {
      const bytes = buffer.subarray(0, readSync(descriptor, buffer, 0, buffer.length, offset));
      let start = 0;
      for (let end; (end = bytes.indexOf(NEWLINE, start) + 1) > 0; start = end)
        yield { text: bytes.toString("utf8", start, end), start: offset + start, end: offset + end };
      if (start > 0) offset += start;
      else if (bytes.length < buffer.length) return;
      else buffer = Buffer.allocUnsafe(2 * buffer.length);
    }
  } finally {
    closeSync(descriptor);
  }
}
