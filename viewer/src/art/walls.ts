/** Walls, cut away so that one sees into the rooms: a thin top, and a face where one shows. */

import { type Brush, chance, pick, shade, SHADOW, TILE } from "./brush";
import { paintFloor } from "./ground";
import type { Outside } from "./styles";
import type { Plot, Survey } from "./survey";

const TOP = "#6d5148";
const RISE = 4;
const GLASS = "#a8dcec";
/** A tile is cut into three upright strips, as [side, x, width]. A side's may be left open. */
const STRIPS = [
  [-1, 0, 5],
  [0, 5, 6],
  [1, 11, 5],
] as const;

const isIndoors = ({ land, quarter }: Plot) => land !== "wall" && quarter?.indoors === true;

/** The room's floor runs on under the open strips of its wall. */
export function paintFooting(brush: Brush, survey: Survey, x: number, y: number): void {
  for (const side of [-1, 1]) {
    const beside = survey.at(x + side, y);
    if (!beside.quarter || !isIndoors(beside)) continue;
    brush.context.save();
    brush.context.beginPath();
    brush.context.rect(x * TILE + (side > 0 ? 8 : 0), y * TILE, 8, TILE);
    brush.context.clip();
    paintFloor(brush, beside.quarter, x, y);
    brush.context.restore();
  }
}

export function paintWall(brush: Brush, survey: Survey, x: number, y: number): void {
  const isWall = (dx: number, dy: number) => survey.at(x + dx, y + dy).land === "wall";
  const outside = survey.at(x, y).quarter?.outside;
  const top = y * TILE - RISE;
  for (const [side, offset, width] of STRIPS) {
    const left = x * TILE + offset;
    if (!isWall(side, 0)) {
      if (side > 0) brush.rect(left, y * TILE, 3, TILE, SHADOW);
    } else if (isWall(0, 1) && isWall(side, 1)) {
      brush.rect(left, top, width, TILE, TOP);
      if (!isWall(0, -1) || !isWall(side, -1)) brush.rect(left, top, width, 1, shade(TOP, 0.25));
    } else {
      const before = survey.at(isWall(0, 1) ? x + side : x, y + 1);
      if (before.quarter && isIndoors(before)) {
        brush.rect(left, top + 5, width, 15, before.quarter.inside.paper);
        brush.rect(left, top + 17, width, 3, "#a67c58");
      } else if (outside) {
        paintMasonry(brush, outside, left, top + 5, width, 15);
      }
      brush.rect(left, top, width, 5, TOP);
      if (!isWall(0, -1) || !isWall(side, -1)) brush.rect(left, top, width, 1, shade(TOP, 0.25));
      brush.rect(left, top + 5, width, 1, SHADOW);
      brush.rect(left, top + 20, width, 2, SHADOW);
    }
  }
  if (!outside || !isWall(-1, 0) || !isWall(1, 0) || isWall(0, 1)) return;
  const [left, luck] = [x * TILE, chance(x, y, 4)];
  if (!isIndoors(survey.at(x, y + 1))) {
    if (x % 3 === 0) paintWindow(brush, left + 3, top + 7, 8, outside.trim);
  } else if (x % 3 === 0 && !survey.at(x, y - 1).quarter) {
    paintWindow(brush, left + 3, top + 7, 8, pick(["#d9776a", "#e6bd62"], chance(x >> 4, y)));
  } else if (x % 3 === 0 && luck < 0.75) {
    brush.rect(left + 4, top + 8, 9, 7, "#8a6244");
    brush.rect(left + 5, top + 9, 7, 5, pick(["#bfe3ee", "#f6d9a8", "#f4c1b8"], luck / 0.75));
    brush.rect(left + 5, top + 12, 7, 2, pick(["#6fa85f", "#4f8fb5"], chance(x, y)));
  }
}

export function paintMasonry(
  brush: Brush,
  { wall, bond }: Outside,
  left: number,
  top: number,
  width: number,
  height: number,
): void {
  const joint = shade(wall, -0.13);
  brush.rect(left, top, width, height, wall);
  for (let y = 3; y < height && bond !== "timber"; y += 3) {
    brush.rect(left, top + y, width, 1, joint);
    for (let x = left; x < left + width && bond === "brick"; x++) {
      if ((x + y) % 6 === 0) brush.rect(x, top + y - 2, 1, 2, joint);
    }
  }
  for (let x = left; x < left + width && bond === "timber"; x++) {
    if (x % 24 === 19) brush.rect(x, top, 1, height, "#96704f");
  }
  brush.rect(left, top + height - 2, width, 2, "#9a9088");
}

export function paintWindow(brush: Brush, x: number, y: number, height: number, shutter: string) {
  brush.rect(x - 2, y, 14, height, shutter);
  brush.rect(x, y, 10, height, "#fffaf0");
  for (const pane of [1, 6]) {
    brush.rect(x + pane, y + 1, 3, height - 2, GLASS);
    brush.rect(x + pane, y + 1, 3, 2, shade(GLASS, -0.2));
  }
  brush.rect(x - 1, y + height, 12, 1, SHADOW);
}
