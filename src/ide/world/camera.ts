import type { Point } from "../../run/world/layout";

/** The point in the middle of the picture, and pixels for each metre. */
export interface Camera extends Point {
  scale: number;
}

export interface Size {
  width: number;
  height: number;
}

interface Bounds {
  left: number;
  right: number;
  bottom: number;
  top: number;
}

/** Room for the labels of what stands at the edge, and for the caption above them. */
const MARGIN = { across: 36, above: 74, below: 48 };
/** In metres: what is shown around a single point. */
const LEAST_EXTENT = 2;
const SCALES = { least: 1e-6, most: 1e5 };

export function noBounds(): Bounds {
  return { left: Infinity, right: -Infinity, bottom: Infinity, top: -Infinity };
}

export function include(bounds: Bounds, { x, y }: Point, radius = 0): void {
  bounds.left = Math.min(bounds.left, x - radius);
  bounds.right = Math.max(bounds.right, x + radius);
  bounds.bottom = Math.min(bounds.bottom, y - radius);
  bounds.top = Math.max(bounds.top, y + radius);
}

/** The bounds fill at most `share` of the width. */
export function fitted(bounds: Bounds, { width, height }: Size, share = 1): Camera {
  const { left, right, bottom, top } = bounds.left <= bounds.right ? bounds : { left: 0, right: 0, bottom: 0, top: 0 };
  const room = [
    share * Math.max(width - 2 * MARGIN.across, width / 2, 1),
    Math.max(height - MARGIN.above - MARGIN.below, height / 3, 1),
  ];
  const scale = Math.min(room[0] / (right - left), room[1] / (top - bottom));
  const middle = { x: (left + right) / 2, y: (bottom + top) / 2 };
  const camera = { ...middle, scale: scale < Infinity ? scale : room[1] / LEAST_EXTENT };
  return panned(camera, 0, (MARGIN.above - MARGIN.below) / 2);
}

/** The world's y is up. */
export function toScreen(camera: Camera, { width, height }: Size, { x, y }: Point): Point {
  return { x: width / 2 + (x - camera.x) * camera.scale, y: height / 2 - (y - camera.y) * camera.scale };
}

/** The picture moves by these pixels. */
export function panned({ x, y, scale }: Camera, across: number, down: number): Camera {
  return { x: x - across / scale, y: y + down / scale, scale };
}

/** What is `about` pixels from the middle stays there. */
export function zoomed(camera: Camera, factor: number, about: Point = { x: 0, y: 0 }): Camera {
  const scale = Math.min(Math.max(camera.scale * factor, SCALES.least), SCALES.most);
  return panned({ ...panned(camera, -about.x, -about.y), scale }, about.x, about.y);
}

/** The greatest of 1, 2, 5, 10, … metres, and so on down, that takes at most these pixels. */
export function roundLength({ scale }: Camera, pixels: number): number {
  const power = 10 ** Math.floor(Math.log10(pixels / scale));
  return power * ([5, 2].find((step) => step * power * scale <= pixels) ?? 1);
}

/** Moved by these pixels, with no more digits than a pixel is worth. An axis that has not moved keeps all of its. */
export function shifted({ scale }: Camera, { x, y }: Point, across: number, down: number): Point {
  const digits = Math.min(Math.max(0, Math.ceil(Math.log10(scale))), 9);
  const shift = (from: number, pixels: number) =>
    pixels === 0 ? from : Number((from + pixels / scale).toFixed(digits)) + 0;
  return { x: shift(x, across), y: shift(y, -down) };
}
