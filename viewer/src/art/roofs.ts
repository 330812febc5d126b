/** A building seen from outside, as it is shown while nobody is in. */

import { Brush, chance, type Picture, shade, SHADOW, TILE } from "./brush";
import type { Outside } from "./styles";
import { type Box, joined, type Quarter, type Survey } from "./survey";
import { paintMasonry, paintWindow } from "./walls";

const FRONT = 34;
/** How far the ridge and the chimney rise above the back wall. */
export const SKYLINE = 12;

export interface Building {
  /** With its walls. */
  box: Box;
  door: number;
  outside: Outside;
  shop: boolean;
}

/** Only a plain walled rectangle with a door in its front can be given a roof. */
export function buildingOf(survey: Survey, quarters: Quarter[]): Building | undefined {
  const [first] = quarters;
  if (!first || quarters.some((quarter) => !quarter.indoors)) return undefined;
  const rooms = joined(quarters.map((quarter) => quarter.box));
  const [left, top, right, bottom] = [
    rooms.left - 1,
    rooms.top - 1,
    rooms.right + 1,
    rooms.bottom + 1,
  ];
  const gaps: [number, number][] = [];
  for (let y = top; y <= bottom; y++) {
    const stride = y === top || y === bottom ? 1 : right - left;
    for (let x = left; x <= right; x += stride)
      if (survey.at(x, y).land !== "wall") gaps.push([x, y]);
  }
  const [door] = gaps;
  if (gaps.length !== 1 || door?.[1] !== bottom || bottom - top < 4) return undefined;
  const box = { left, top, right, bottom };
  return { box, door: door[0], outside: first.outside, shop: !first.place.private };
}

export function paintBuilding({ box, door, outside, shop }: Building): Picture {
  const width = (box.right - box.left + 1) * TILE;
  const height = (box.bottom - box.top + 1) * TILE + SKYLINE;
  const brush = new Brush(width, height);
  const [eaves, middle] = [height - FRONT, (door - box.left) * TILE + 8];
  paintMasonry(brush, outside, 5, eaves, width - 10, FRONT);
  for (let away = 36; away < width; away += 36) {
    for (const x of [middle - away, middle + away].filter((x) => x > 18 && x < width - 18)) {
      paintWindow(brush, x - 5, eaves + 10, 13, outside.trim);
      brush.slab(x - 6, eaves + 24, 12, 3, "#8a6244");
      for (let n = 0; n < 6; n++)
        brush.rect(x - 6 + 2 * n, eaves + 22, 2, 2, n % 2 ? "#5f9a48" : "#ef7f96");
    }
  }
  brush.rect(5, eaves, width - 10, 5, SHADOW);
  // A long house reads better as a tall middle between two lower wings.
  const wing = width > 16 * TILE ? Math.round(width * 0.24) : 0;
  if (wing) paintSlopes(brush, shade(outside.roof, -0.08), 1, SKYLINE - 5, width - 2, eaves);
  if (wing) brush.rect(width - wing, SKYLINE - 4, 7, eaves - SKYLINE + 4, SHADOW);
  paintSlopes(
    brush,
    outside.roof,
    wing + 1,
    wing ? 0 : SKYLINE - 6,
    width - 2 * wing - 2,
    eaves + 2,
  );
  for (const x of wing ? [wing >> 1, width - (wing >> 1)] : []) {
    paintGable(brush, outside, x + (x < middle ? 6 : -6), eaves - 18, 13);
  }
  paintGable(brush, outside, middle, eaves + 3, shop ? 30 : 26);
  paintChimney(brush, Math.round(width * (chance(box.left, box.top) < 0.5 ? 0.36 : 0.62)), 30);
  brush.rect(middle - 8, height - 24, 16, 24, "#fffaf0");
  brush.slab(middle - 6, height - 22, 12, 22, outside.trim);
  brush.rect(middle - 4, height - 19, 8, 5, "#a8dcec");
  brush.rect(middle + 3, height - 10, 2, 2, "#f6d365");
  for (let x = -21; x < 21 && shop; x += 6) {
    const stripe = x % 4 === -1 || x % 4 === 3 ? outside.trim : "#fffaf0";
    brush.slab(middle + x, eaves + 2, 6, 9, stripe);
    brush.rect(middle + x + 1, eaves + 11, 4, 1, shade(stripe, -0.18));
  }
  return brush.picture;
}

/** A hipped roof: each pixel row has a left slope, a back or front slope, and a right slope. */
function paintSlopes(
  brush: Brush,
  colour: string,
  left: number,
  top: number,
  width: number,
  eaves: number,
) {
  const [ridge, hip] = [Math.round(top + (eaves - top) * 0.36), Math.min(30, width >> 2)];
  brush.rect(left - 1, top, width + 2, eaves - top + 1, shade(colour, -0.55));
  for (let y = top + 1; y < eaves; y++) {
    const inset = Math.round(
      hip * (y < ridge ? (y - top) / (ridge - top) : (eaves - y) / (eaves - ridge)),
    );
    const slope = y < ridge ? shade(colour, 0.16) : colour;
    const course = (eaves - y) % 6;
    brush.rect(left, y, inset, 1, shade(colour, 0.07));
    brush.rect(left + width - inset, y, inset, 1, shade(colour, -0.24));
    brush.rect(left + inset, y, width - 2 * inset, 1, course === 1 ? shade(slope, -0.17) : slope);
    const row = Math.floor((eaves - y - 1) / 6);
    // Each shingle is drawn whole, on reaching its last row.
    for (
      let x = left + (row % 2) * 4;
      x < left + width - inset - 8 && course === 2 && y > top + 5;
      x += 8
    ) {
      if (x < left + inset + 3) continue;
      const luck = chance(x, row, top);
      if (luck < 0.2) brush.rect(x, y - 4, 7, 5, shade(slope, luck < 0.1 ? 0.1 : -0.07));
      brush.rect(x, y - 4, 1, 5, shade(slope, -0.1));
    }
    for (const x of [left + inset - 1, left + width - inset - 1])
      brush.rect(x, y, 2, 1, shade(colour, -0.3));
  }
  brush.slab(left + hip - 1, ridge - 2, width - 2 * hip + 2, 4, shade(colour, -0.25));
}

function paintGable(brush: Brush, outside: Outside, x: number, foot: number, half: number): void {
  const [depth, storey] = [half + 4, Math.round(half * 0.5)];
  for (let dx = -half - 3; dx < half + 3; dx++) {
    const verge = foot - storey - Math.round((half - Math.abs(dx + 0.5)) * 0.7);
    const back = Math.round(depth * (1 - (0.4 * Math.abs(dx)) / half));
    const slope = shade(outside.roof, dx < 0 ? 0.2 : -0.22);
    brush.rect(x + dx, verge - back - 1, 1, back + 1, shade(outside.roof, -0.45));
    brush.rect(x + dx, verge - back, 1, back, dx % 5 ? slope : shade(slope, -0.14));
    if (Math.abs(dx + 0.5) < half) brush.rect(x + dx, verge, 1, foot - verge, outside.wall);
    brush.rect(x + dx, verge - 1, 1, 2, "#fffaf0");
    brush.rect(x + dx, verge + 1, 1, 2, SHADOW);
  }
  paintWindow(brush, x - 5, foot - storey - (half > 20 ? 6 : 4), 9, outside.trim);
}

function paintChimney(brush: Brush, x: number, y: number): void {
  brush.rect(x + 3, y + 4, 13, 20, SHADOW);
  paintMasonry(brush, { wall: "#b5705a", bond: "brick", roof: "", trim: "" }, x, y, 12, 22);
  brush.slab(x - 1, y - 6, 14, 8, "#d8cfc2");
  brush.rect(x + 2, y - 4, 8, 3, "#43363c");
}
