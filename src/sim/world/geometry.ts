export interface Disc {
  x: number;
  y: number;
  radius: number;
}

/** A straight piece of wall, without thickness. */
export interface Segment {
  x1: number;
  y1: number;
  x2: number;
  y2: number;
}

export interface Shapes {
  segments: readonly Segment[];
  discs: readonly Disc[];
}

function rayToSegment(x: number, y: number, dx: number, dy: number, { x1, y1, x2, y2 }: Segment): number {
  const ex = x2 - x1;
  const ey = y2 - y1;
  const crossing = dx * ey - dy * ex;
  const distance = ((x1 - x) * ey - (y1 - y) * ex) / crossing;
  const share = ((x1 - x) * dy - (y1 - y) * dx) / crossing;
  return distance >= 0 && share >= 0 && share <= 1 ? distance : Infinity;
}

function rayToDisc(x: number, y: number, dx: number, dy: number, disc: Disc): number {
  const along = (disc.x - x) * dx + (disc.y - y) * dy;
  const aside = (disc.x - x) * dy - (disc.y - y) * dx;
  const distance = along - Math.sqrt(disc.radius * disc.radius - aside * aside);
  return distance >= 0 ? distance : Infinity;
}

/** How far a ray goes before it meets a shape. It passes out of a disc that it starts in, such as its own robot. */
export function castRay(x: number, y: number, angle: number, { segments, discs }: Shapes): number {
  const dx = Math.cos(angle);
  const dy = Math.sin(angle);
  let nearest = Infinity;
  for (const segment of segments) nearest = Math.min(nearest, rayToSegment(x, y, dx, dy, segment));
  for (const disc of discs) nearest = Math.min(nearest, rayToDisc(x, y, dx, dy, disc));
  return nearest;
}

/** For each shape that the disc touches, the direction to it. A disc with the very same centre is taken for itself. */
export function contactsOf({ x, y, radius }: Disc, { segments, discs }: Shapes): number[] {
  const directions: number[] = [];
  function test(dx: number, dy: number, reach: number): void {
    const square = dx * dx + dy * dy;
    if (square > 0 && square <= reach * reach) directions.push(Math.atan2(dy, dx));
  }
  for (const { x1, y1, x2, y2 } of segments) {
    const ex = x2 - x1;
    const ey = y2 - y1;
    const share = Math.min(Math.max(((x - x1) * ex + (y - y1) * ey) / (ex * ex + ey * ey) || 0, 0), 1);
    test(x1 + share * ex - x, y1 + share * ey - y, radius);
  }
  for (const disc of discs) test(disc.x - x, disc.y - y, radius + disc.radius);
  return directions;
}
