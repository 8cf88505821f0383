import { drawGrid, drawIslands, drawRays, drawReach, drawScaleBar, drawTrails, drawWalls } from "./draw-ground";
import { drawMarks } from "./draw-marks";
import { drawTags } from "./draw-tags";
import { drawThings } from "./draw-things";
import { drawTraffic } from "./draw-traffic";
import { Pen, type Stage } from "./pen";

export function drawWorld(canvas: HTMLCanvasElement, stage: Stage, token: (name: string) => string): void {
  const context = canvas.getContext("2d");
  if (!context) return;
  const [width, height] = [stage.size.width, stage.size.height].map((side) => Math.round(side * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  context.resetTransform();
  context.clearRect(0, 0, width, height);
  context.scale(devicePixelRatio, devicePixelRatio);
  drawStage(new Pen(context, stage, token));
}

/** One frame, from the ground up. */
export function drawStage(pen: Pen): void {
  drawGrid(pen);
  drawIslands(pen);
  drawReach(pen);
  drawWalls(pen);
  drawThings(pen, ["obstacle"]);
  drawTrails(pen);
  drawRays(pen);
  drawMarks(pen);
  drawTraffic(pen);
  drawThings(pen, ["node", "robot"]);
  drawTags(pen);
  drawScaleBar(pen);
}
