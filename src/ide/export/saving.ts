import { csvText } from "../../run/csv";
import { useDocument } from "../document/store";
import { reportFailure } from "../files/announcing";
import { blobOf, downloadBlob } from "../files/downloading";
import type { Figure } from "./svg";
import type { Table } from "./track-table";

/** Nearly 300 dots to the inch. */
const PNG_SCALE = 3;
/** Browsers refuse larger canvases. */
const [LONGEST_SIDE, MOST_PIXELS] = [16_000, 64e6];

export function save(name: string, ending: string, blob: Blob): void {
  downloadBlob(useDocument.getState().model.name, `.${name}.${ending}`, blob);
}

async function pngOf({ svg, width, height }: Figure): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const scale = Math.min(PNG_SCALE, LONGEST_SIDE / Math.max(width, height), Math.sqrt(MOST_PIXELS / (width * height)));
  const canvas = new OffscreenCanvas(width * scale, height * scale);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

export async function saveFigure(
  name: string,
  format: "svg" | "png",
  draw: () => Figure | Promise<Figure>,
): Promise<void> {
  try {
    const figure = await draw();
    save(name, format, format === "png" ? await pngOf(figure) : new Blob([figure.svg], { type: "image/svg+xml" }));
  } catch (error) {
    reportFailure(error, "The picture could not be made");
  }
}

export function saveCsv(name: string, { header, rows }: Table): void {
  save(name, "csv", blobOf(csvText(header, rows), "text/csv"));
}
