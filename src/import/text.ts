import { decodeText } from "../model/read";

const USUAL_ENCODING = "windows-1252";

/** The encoding of text that is not UTF-8, from a diagram's `SavedCharacterEncoding`. It is one that this host has. */
export function olderEncoding(label = USUAL_ENCODING): string {
  try {
    const { encoding } = new TextDecoder(label);
    return encoding.startsWith("utf-") ? USUAL_ENCODING : encoding;
  } catch {
    return USUAL_ENCODING;
  }
}

/** A `.m` file names no encoding, so it is UTF-8 if it can be. No file is refused. */
export function decodeCode(bytes: Uint8Array, fallbackEncoding?: string): string {
  return decodeText(bytes, olderEncoding(fallbackEncoding));
}
