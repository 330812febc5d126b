/** Grass, roads, water and floors. */

import { Brush, chance, drift, pick, remembered, shade, TILE } from "./brush";
import type { Flooring } from "./styles";
import { AROUND, type Land, type Quarter, type Survey } from "./survey";
import { paintCoast } from "./water";

export const GRASS = "#8cc063";
const MEADOW = "#82b85d";
const PETALS = ["#fff8e6", "#ffd95e", "#f49ab5", "#c9b3f2"];

/** Each gives the colour of a pixel that lies `depth` pixels in from the patch's ragged edge. */
type Surface = (depth: number, x: number, y: number, variant: number) => string | undefined;

const SURFACES = {
  meadow: (depth, x, y) => (depth > 5 || (depth > 2 && (x + y) % 2) ? MEADOW : undefined),
  trail: (depth, x, y, variant) => {
    if (depth < 2.5) return depth > 1.5 ? "#a5bd6c" : undefined;
    return chance(x, y, variant) < 0.05 ? "#c4a875" : "#d9c18d";
  },
  road: (depth, x, y, variant) => {
    if (depth < 2) return depth > 1 ? "#b3a283" : undefined;
    const [row, along] = [y >> 2, x + (y & 4 ? 4 : 0)];
    if (y % 4 === 3 || along % 8 === 7) return "#d2c3a2";
    return pick(
      ["#e4d7b8", "#e0d2b1", "#e9ddc1", "#dccdab"],
      chance((along >> 3) % 2, row, variant),
    );
  },

  water: (depth, x, y, variant) => {
    if (depth < 4) return depth > 3 ? "#7d8088" : depth > 0.5 ? "#b9b5ac" : undefined;
    if (depth < 7) return "#8fd3dc";
    const ripple = variant < 2 && y === 5 + 5 * variant + (x % 4 < 2 ? 0 : 1) && x > 3 && x < 12;
    return ripple ? "#93d2e2" : "#62b4d1";
  },
} satisfies Record<string, Surface>;

/** For each side in `AROUND`, the bits of the two corners that touch it. */
const CORNERS_OF_SIDE = [0b00110000, 0b11000000, 0b01010000, 0b10100000];

const JOINS: Partial<Record<Land, Land[]>> = {
  trail: ["trail", "road", "floor", "bridge"],
  road: ["road", "floor", "trail"],
  water: ["water", "bridge", "floor"],
};

export function paintGround(brush: Brush, survey: Survey, x: number, y: number): void {
  const { land, quarter } = survey.at(x, y);
  const variant = Math.floor(4 * chance(x, y));
  const lay = (surface: keyof typeof SURFACES, joins: (x: number, y: number) => boolean) => {
    let gaps = AROUND.reduce((all, [dx, dy], n) => all | (+!joins(x + dx, y + dy) << n), 0);
    // A corner makes no difference beside an open side, and each different patch costs a canvas.
    CORNERS_OF_SIDE.forEach((corners, side) => (gaps &= gaps & (1 << side) ? ~corners : ~0));
    if (surface === "meadow" && !gaps) {
      brush.rect(x * TILE, y * TILE, TILE, TILE, MEADOW);
      return;
    }
    const sort = surface === "meadow" || (gaps && surface !== "road") ? 0 : variant;
    brush.stamp(patch(surface, gaps, sort), x * TILE, y * TILE);
  };
  if ((land === "floor" || land === "fitting") && quarter) {
    paintFloor(brush, quarter, x, y);
    if (quarter.indoors) paintSill(brush, survey, x, y);
  } else if (land === "coast") {
    paintCoast(brush, x, y, survey.height);
  } else if (land === "bridge") {
    brush.stamp(floor("deck", "#bd9a72", 0), x * TILE, y * TILE);
  } else if (land === "road" || land === "trail" || land === "water") {
    lay(land, (x, y) => JOINS[land]?.includes(survey.at(x, y).land) ?? false);
  } else {
    const lush = (x: number, y: number) => drift(x, y, 5, 3) > 0.55;
    if (lush(x, y)) lay("meadow", lush);
    paintTuft(brush, x, y);
  }
}

export function paintFloor(brush: Brush, { inside }: Quarter, x: number, y: number): void {
  brush.stamp(floor(inside.flooring, inside.floor, x & 1), x * TILE, y * TILE);
}

/** A stone edge, wherever a floor meets the outdoors with no wall between. */
function paintSill(brush: Brush, survey: Survey, x: number, y: number): void {
  for (const [dx, dy] of AROUND.slice(0, 4)) {
    if (survey.at(x + dx, y + dy).quarter?.indoors) continue;
    const [left, top] = [x * TILE + (dx > 0 ? 13 : 0), y * TILE + (dy > 0 ? 13 : 0)];
    brush.slab(left, top, dx ? 3 : TILE, dy ? 3 : TILE, "#b3a89a");
  }
}

function paintTuft(brush: Brush, x: number, y: number): void {
  const luck = chance(x, y, 1);
  const [left, top] = [
    x * TILE + 2 + (((luck * 997) % 9) | 0),
    y * TILE + 3 + (((luck * 631) % 9) | 0),
  ];
  if (luck < 0.3) {
    const blade = luck < 0.2 ? "#6fa851" : "#a6d277";
    brush.rect(left, top, 1, 2, blade);
    brush.rect(left + 2, top - 1, 1, 3, blade);
    brush.rect(left + 4, top, 1, 2, blade);
  } else if (luck > 0.97 - 0.5 * Math.max(0, drift(x, y, 4, 8) - 0.6)) {
    const petal = pick(PETALS, drift(x, y, 7, 9));
    brush.rect(left + 1, top + 2, 1, 2, "#5f9a48");
    brush.rect(left, top, 3, 1, petal);
    brush.rect(left + 1, top - 1, 1, 3, petal);
    brush.rect(left + 1, top, 1, 1, "#f2b632");
  }
}

/** `gaps` has a bit for each of `AROUND` where the surface does not go on. */
const patch = remembered((surface: keyof typeof SURFACES, gaps: number, variant: number) => {
  const brush = new Brush(TILE, TILE);
  const open = AROUND.filter((_, n) => gaps & (1 << n));
  const toward = (step: number, at: number) => (step < 0 ? at + 0.5 : step ? TILE - 0.5 - at : 0);
  const image = new ImageData(TILE, TILE);
  const pixels = new DataView(image.data.buffer);
  for (let at = 0; at < TILE * TILE; at++) {
    const [x, y] = [at % TILE, Math.floor(at / TILE)];
    let [depth, inward] = [TILE, 0];
    for (const [dx, dy] of open) {
      const away = Math.sqrt(toward(dx, x) ** 2 + toward(dy, y) ** 2);
      if (!dx || !dy) inward += Math.max(0, 8 - away) ** 2;
      depth = Math.min(depth, away, inward ? 8 - Math.sqrt(inward) : TILE);
    }
    if (surface === "meadow" || surface === "trail") depth += chance(x >> 1, y >> 1) - 0.5;
    const colour = SURFACES[surface](depth, x, y, variant);
    if (colour) pixels.setUint32(4 * at, parseInt(`${colour.slice(1)}ff`, 16));
  }
  brush.context.putImageData(image, 0, 0);
  return brush.picture;
});

const floor = remembered((flooring: Flooring, colour: string, variant: number) => {
  const brush = new Brush(TILE, TILE);
  const seam = shade(colour, flooring === "deck" ? -0.25 : -0.1);
  brush.rect(
    0,
    0,
    TILE,
    TILE,
    flooring === "lawn" ? (variant % 2 ? "#9bcd6e" : "#93c768") : colour,
  );
  if (flooring === "planks" || flooring === "deck") {
    for (let row = 0; row < 4; row++) {
      brush.rect(0, 4 * row + 3, TILE, 1, seam);
      if ((row + variant) % 2) brush.rect(3 + 3 * row, 4 * row, 1, 3, seam);
    }
  } else if (flooring === "tiles") {
    brush.rect(0, 0, 8, 8, shade(colour, 0.4));
    brush.rect(8, 8, 8, 8, shade(colour, 0.4));
  } else if (flooring === "flags") {
    for (const row of [0, 1]) {
      brush.rect(0, 8 * row + 7, TILE, 1, seam);
      brush.rect(3 + 8 * row, 8 * row, 1, 8, seam);
    }
  } else if (flooring === "carpet") {
    for (const at of [2, 10]) brush.rect(at, at, 2, 1, shade(colour, 0.2));
  }
  return brush.picture;
});
