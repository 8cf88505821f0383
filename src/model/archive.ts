import { Inflate, zipSync } from "fflate";
import { checkBulk, type Folder, isClutter, pathInFolder } from "./folder";
import { AROUND_A_DIAGRAM } from "./limits";
import { ModelError } from "./problem";
import { decodeText } from "./read";

// fflate's own unzip checks no checksums and believes the stated sizes, so the directory is read here.

const SIGNATURE = { entry: 0x02014b50, end: 0x06054b50, end64Locator: 0x07064b50 };
const [STORED, DEFLATED] = [0, 8];
/** In place of a number that is in a Zip64 field. */
const ELSEWHERE = 0xffffffff;
/** Deflate expands a thousandfold at most, which bounds the work done before a false size is found out. */
const CHUNK_BYTES = 4096;

type Limits = typeof AROUND_A_DIAGRAM;

interface Entry {
  name: string;
  isReadable: boolean;
  method: number;
  checksum: number;
  size: number;
  packedSize: number;
  offset: number;
}

const CRC_TABLE = Uint32Array.from({ length: 256 }, (_, crc) => {
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? 0xedb88320 ^ (crc >>> 1) : crc >>> 1;
  return crc;
});

function crc32(bytes: Uint8Array): number {
  return ~bytes.reduce((crc, byte) => CRC_TABLE[(crc ^ byte) & 0xff] ^ (crc >>> 8), ~0) >>> 0;
}

/** Numbers at offsets. Reading past the end throws. */
function fieldsOf(bytes: Uint8Array) {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  return {
    u16: (at: number) => view.getUint16(at, true),
    u32: (at: number) => view.getUint32(at, true),
    u64: (at: number) => Number(view.getBigUint64(at, true)),
  };
}

function* directoryOf(bytes: Uint8Array, file: string, limits?: Limits): Generator<Entry> {
  const { u16, u32, u64 } = fieldsOf(bytes);
  let end = bytes.length - 22;
  while (u32(end) !== SIGNATURE.end) end--;
  const end64 = end >= 20 && u32(end - 20) === SIGNATURE.end64Locator ? u64(end - 12) : undefined;
  const count = end64 === undefined ? u16(end + 10) : u64(end64 + 32);
  checkBulk({ count }, file, limits);
  for (let index = 0, at = end64 === undefined ? u32(end + 16) : u64(end64 + 48); index < count; index++) {
    if (u32(at) !== SIGNATURE.entry) throw new Error("no entry");
    const extras = at + 46 + u16(at + 28);
    const extrasEnd = extras + u16(at + 30);
    let wide = extras;
    while (wide < extrasEnd && u16(wide) !== 1) wide += 4 + u16(wide + 2);
    let taken = 0;
    const [size, packedSize, offset] = [24, 20, 42].map((field) =>
      u32(at + field) === ELSEWHERE ? u64(wide + 4 + 8 * taken++) : u32(at + field),
    );
    const method = u16(at + 10);
    const isReadable = (u16(at + 8) & 1) === 0 && (method === STORED || method === DEFLATED);
    const name = decodeText(bytes.subarray(at + 46, extras));
    const localName = bytes.subarray(offset + 30, offset + 30 + u16(offset + 26));
    if (name.replaceAll("\\", "/") !== decodeText(localName).replaceAll("\\", "/")) throw new Error("wrong name");
    yield { name, isReadable, method, checksum: u32(at + 16), size, packedSize, offset };
    at = extrasEnd + u16(at + 32);
  }
}

function inflate(packed: Uint8Array, size: number): Uint8Array {
  const unpacked = new Uint8Array(size);
  let filled = 0;
  const stream = new Inflate((piece) => {
    // This throws if there is more than was stated.
    unpacked.set(piece, filled);
    filled += piece.length;
  });
  for (let at = 0; at < packed.length; at += CHUNK_BYTES)
    stream.push(packed.subarray(at, at + CHUNK_BYTES), at + CHUNK_BYTES >= packed.length);
  return unpacked;
}

function unpack(bytes: Uint8Array, { method, checksum, size, packedSize, offset }: Entry): Uint8Array {
  const { u16 } = fieldsOf(bytes);
  const start = offset + 30 + u16(offset + 26) + u16(offset + 28);
  const packed = bytes.subarray(start, start + packedSize);
  const unpacked = method === STORED ? packed : inflate(packed, size);
  if (unpacked.length !== size || crc32(unpacked) !== checksum) throw new Error("wrong checksum");
  return unpacked;
}

function unlessDamaged<Result>(file: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    if (error instanceof ModelError) throw error;
    throw new ModelError({ file, cause: "The archive is damaged or cut off.", cure: "Get a whole copy." });
  }
}

function entriesOf(bytes: Uint8Array, file: string, limits?: Limits): Entry[] {
  return unlessDamaged(file, () => [...directoryOf(bytes, file, limits)]).flatMap((entry) => {
    const name = pathInFolder(entry.name, file);
    return /[/\\]$/.test(entry.name) || isClutter(name) ? [] : [{ ...entry, name }];
  });
}

function unpackAll(bytes: Uint8Array, file: string, entries: readonly Entry[]): Folder {
  checkBulk({ bytes: entries.reduce((sum, { size, packedSize }) => sum + Math.max(size, packedSize), 0) }, file);
  const folder: Folder = new Map();
  for (const entry of entries) {
    const fault = folder.has(entry.name)
      ? "is in the archive twice"
      : !entry.isReadable && "is encrypted, or packed by an unusual method";
    if (fault)
      throw new ModelError({ file, cause: `"${entry.name}" ${fault}.`, cure: "Unpack it, and open the folder." });
    folder.set(
      entry.name,
      unlessDamaged(file, () => unpack(bytes, entry)),
    );
  }
  return folder;
}

/** The files of a zip archive, or a `ModelError` that names `file`. Only those that are wanted are unpacked. */
export function readArchive(bytes: Uint8Array, file: string, isWanted: (path: string) => boolean = () => true): Folder {
  return unpackAll(
    bytes,
    file,
    entriesOf(bytes, file).filter(({ name }) => isWanted(name)),
  );
}

/** The same for an archive that may be much larger, since a file is unpacked only when it is read. */
export function openArchive(bytes: Uint8Array, file: string) {
  const entries = entriesOf(bytes, file, AROUND_A_DIAGRAM);
  return {
    paths: [...new Set(entries.map(({ name }) => name))],
    read: (path: string) =>
      unpackAll(
        bytes,
        file,
        entries.filter(({ name }) => name === path),
      ).get(path),
  };
}

/** The same files give the same bytes, whenever they are packed. */
export function writeArchive(folder: Folder): Uint8Array<ArrayBuffer> {
  return new Uint8Array(zipSync(Object.fromEntries(folder), { mtime: new Date(2000, 0, 1) }));
}
