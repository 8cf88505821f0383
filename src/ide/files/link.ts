import type { ModelDocument } from "../../model/document";
import { checkBulk } from "../../model/folder";
import { ModelError } from "../../model/problem";
import { decodeText, parseModel } from "../../model/read";

// Version 1 is "#model=1." and then the model's JSON, gzipped, in base64url. Gzip's checksum shows any damage.
const START = "#model=";
const VERSION = 1;

export function holdsModel(fragment: string): boolean {
  return fragment.startsWith(START);
}

export async function fragmentOf(model: ModelDocument): Promise<string> {
  const stream = new Blob([JSON.stringify(model)]).stream().pipeThrough(new CompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `${START}${VERSION}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** All of a stream, unless that is too much for a model. */
export async function readWithinLimit(stream: ReadableStream<Uint8Array<ArrayBuffer>>, file: string) {
  let bytes = 0;
  const pieces: Uint8Array<ArrayBuffer>[] = [];
  await stream.pipeTo(
    new WritableStream({
      write(piece) {
        checkBulk({ bytes: (bytes += piece.length) }, file);
        pieces.push(piece);
      },
    }),
  );
  return new Uint8Array(await new Blob(pieces).arrayBuffer());
}

export async function modelFromFragment(fragment: string): Promise<ModelDocument> {
  const file = "The link";
  // Mail breaks long lines, and a sentence's full stop or bracket may cling to the end.
  const [, version, payload = ""] = /^#model=(\d+)\.([\w-]*)/.exec(fragment.replace(/%20|%0[AD]|\s/gi, "")) ?? [];
  if (Number(version) > VERSION)
    throw new ModelError({ cause: "The link was made by a newer Tickloom.", cure: "Upgrade Tickloom to open it." });
  try {
    const packed = Uint8Array.from(atob(payload.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0));
    const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
    const bytes = await readWithinLimit(stream, file);
    if (bytes.length > 0) return parseModel(decodeText(bytes), file);
  } catch (error) {
    if (error instanceof ModelError) throw error;
  }
  throw new ModelError({
    cause: "The link is damaged, or was cut off on its way.",
    cure: "Ask for it again, or for the model as a file.",
  });
}
