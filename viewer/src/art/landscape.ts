/** A square of the finished map: ground, then rugs, then whatever stands, from north to south. */

import { Brush, chance, type Picture, shade, SHADOW, stand, TILE } from "./brush";
import type { Dressing } from "./dressing";
import { paintRug } from "./furniture";
import { GRASS, paintGround } from "./ground";
import type { Survey } from "./survey";
import { paintFooting, paintWall } from "./walls";
import { pond, POND_REACH } from "./water";

export const SQUARE = 32;
/** Squares overlap by this many pixels, so that no seam shows at any zoom. */
export const BLEED = 4;
/** Where in its tile a thing's foot is. */
export const FOOTING = 13;

export function paintSquare(
  survey: Survey,
  dressing: Dressing,
  left: number,
  top: number,
): Picture {
  const side = SQUARE * TILE + BLEED;
  const brush = new Brush(side, side);
  brush.rect(0, 0, side, side, GRASS);
  brush.context.translate(-left * TILE, -top * TILE);
  const sweep = (margin: number, paint: (x: number, y: number) => void) => {
    for (let y = top - 1; y <= top + SQUARE + margin; y++) {
      for (let x = left - margin; x <= left + SQUARE + margin; x++) paint(x, y);
    }
  };
  sweep(0, (x, y) => {
    paintGround(brush, survey, x, y);
    if (survey.at(x, y).land === "wall") paintFooting(brush, survey, x, y);
  });
  for (const [x, y] of dressing.ponds)
    stand(brush, pond((x + y) % 4), x * TILE, (y + POND_REACH.down) * TILE);
  for (const { room, box, inside, indoors } of survey.quarters) {
    const [x, y] = room.tile;
    const near = Math.max(Math.abs(x - left - SQUARE / 2), Math.abs(y - top - SQUARE / 2)) < SQUARE;
    if (!near || !indoors || !["planks", "carpet"].includes(inside.flooring)) continue;
    if (
      [-2, 0, 2].some((dx) => [-1, 0, 1].some((dy) => survey.at(x + dx, y + dy).land === "fitting"))
    )
      continue;
    const [half, depth] = box.right - box.left > 6 ? [36, 26] : [16, 14];
    paintRug(brush, inside.rug, x * TILE + 8 - half, y * TILE + 4 - depth / 2, 2 * half, depth);
  }
  sweep(3, (x, y) => {
    const { land } = survey.at(x, y);
    if (land === "wall") paintWall(brush, survey, x, y);
    if (land === "fitting") paintFitting(brush, survey, x, y);
  });
  sweep(3, (x, y) => {
    const picture = dressing.at(x, y);
    const stray = picture && picture.height > 44 ? Math.round(8 * chance(x, y, 12)) - 4 : 0;
    if (picture) stand(brush, picture, x * TILE + 8 + stray, y * TILE + FOOTING - stray);
  });
  return brush.picture;
}

/** An imported map says only that something is in the way, so it becomes a table or a counter. */
function paintFitting(brush: Brush, survey: Survey, x: number, y: number): void {
  const inset = (dx: number, dy: number) => (survey.at(x + dx, y + dy).land === "fitting" ? 0 : 1);
  const [west, east, north, south] = [inset(-1, 0), inset(1, 0), inset(0, -1), inset(0, 1)];
  const [left, top, width] = [x * TILE + west, y * TILE, TILE - west - east];
  const wood = "#b57b4c";
  brush.rect(left, top, width, TILE, shade(wood, -0.5));
  brush.rect(left + west, top + north, width - west - east, TILE - north - south, wood);
  if (south) {
    brush.rect(left + west, top + 10, width - west - east, 5, shade(wood, -0.25));
    brush.rect(left, top + TILE, width, 2, SHADOW);
  }
  const luck = chance(x, y, 13);
  if (luck < 0.2) brush.slab(left + 4, top + 3, 6, 5, luck < 0.1 ? "#fbf7ee" : "#5b8fc0");
  else if (luck < 0.3) brush.oval(left + 7, top + 5, 3, 3, "#6fb85a");
}
