/** The furniture of shops, workshops and greens. */

import { type Draw, nth, shade } from "./brush";
import {
  BRIGHTS,
  DARK,
  IRON,
  PALE,
  shelving,
  STEEL,
  trestle,
  unit,
  WATER,
  WHITE,
  WOOD,
} from "./furniture-home";

export const counter: Draw = (brush, cloth) => {
  unit(brush, 14, PALE, shade(cloth, -0.15));
  for (let x = -11; x < 12; x += 6) brush.rect(x, -6, 4, 4, cloth);
  brush.slab(4, -19, 8, 8, IRON);
  brush.rect(5, -18, 6, 2, "#b9e6c4");
  brush.oval(-6, -12, 4, 2, WHITE);
  brush.slab(-8, -15, 4, 3, "#d9925a");
};

export const shelves: Draw = (brush) => {
  shelving(brush, (x, y, n) => {
    brush.rect(x + 1, y - 4, 4, 4, nth(BRIGHTS, n));
    brush.rect(x + 2, y - 5, 2, 1, WHITE);
  });
};

export const bread: Draw = (brush) => {
  shelving(brush, (x, y, n) => brush.slab(x + 1, y - 3, 5, 3, n % 2 ? "#e6ac5c" : "#f0cd8a"));
};

export const piano: Draw = (brush) => {
  brush.slab(-12, -21, 24, 21, "#5a3d3a");
  brush.rect(-4, -18, 8, 5, WHITE);
  brush.rect(-11, -10, 22, 4, WHITE);
  for (let x = -9; x < 10; x += 3) brush.rect(x, -10, 1, 2, IRON);
  brush.rect(-9, -5, 18, 5, "#3f2c2e");
};

export const guitar: Draw = (brush) => {
  brush.oval(0, -5, 5, 5, "#dd9a4e");
  brush.oval(0, -11, 4, 3, "#dd9a4e");
  brush.rect(-1, -23, 2, 13, DARK);
  brush.oval(0, -7, 2, 2, DARK);
};

export const blackboard: Draw = (brush) => {
  for (const x of [-11, 9]) brush.rect(x, -7, 2, 7, DARK);
  brush.slab(-13, -23, 26, 17, WOOD);
  brush.rect(-11, -21, 22, 13, "#3c5f52");
  [12, 16, 8].forEach((length, n) => brush.rect(-9, 3 * n - 18, length, 1, "#dfeadf"));
};

export const noticeBoard: Draw = (brush) => {
  for (const x of [-8, 6]) brush.rect(x, -7, 2, 7, DARK);
  brush.slab(-10, -22, 20, 16, WOOD);
  brush.rect(-8, -20, 16, 12, PALE);
  [WHITE, "#f4b6bd", "#bfe3ee"].forEach((paper, n) => {
    brush.rect(5 * n - 7, (n % 2) * 4 - 19, 4, 6, paper);
  });
};

export const dartboard: Draw = (brush) => {
  brush.rect(-1, -9, 2, 9, DARK);
  brush.rect(-4, -2, 8, 2, DARK);
  [IRON, "#f3ead6", "#62a37c", "#d0655a"].forEach((ring, n) => {
    brush.oval(0, -16, 8 - 2 * n, 8 - 2 * n, ring);
  });
};

export const bench: Draw = (brush) => {
  for (const x of [-11, 9]) brush.rect(x, -14, 2, 14, IRON);
  for (const y of [-15, -11]) brush.slab(-13, y, 26, 3, WOOD);
  brush.slab(-13, -7, 26, 4, shade(WOOD, 0.2));
};

export const workbench: Draw = (brush) => {
  trestle(brush, 13, PALE);
  brush.rect(-9, -10, 8, 1, DARK);
  brush.rect(-10, -12, 3, 4, IRON);
  brush.rect(2, -11, 7, 3, STEEL);
  brush.rect(9, -11, 2, 3, "#d0655a");
};

export const crates: Draw = (brush, cloth) => {
  for (const [x, produce] of [
    [-12, "#e8803a"],
    [1, cloth],
  ] as const) {
    brush.slab(x, -11, 11, 11, PALE);
    brush.rect(x, -3, 11, 1, WOOD);
    brush.rect(x + 1, -11, 9, 5, shade(produce, -0.3));
    for (let n = 0; n < 5; n++)
      brush.rect(x + 1 + Math.round(1.6 * n), (n % 2) * 3 - 12, 3, 3, produce);
  }
};

export const barrel: Draw = (brush) => {
  brush.rect(-5, -13, 10, 13, WOOD);
  brush.rect(-6, -11, 12, 9, WOOD);
  for (const y of [-9, -4]) brush.rect(-6, y, 12, 1, IRON);
  brush.oval(0, -13, 5, 2, PALE);
};

export const sacks: Draw = (brush) => {
  for (const [x, colour] of [
    [3, "#dcc79f"],
    [-3, "#eddfbf"],
  ] as const) {
    brush.oval(x, -5, 5, 6, colour);
    brush.rect(x - 2, -13, 4, 3, colour);
    brush.rect(x - 2, -11, 4, 1, WOOD);
  }
};

export const stall: Draw = (brush, cloth) => {
  for (const x of [-12, 10]) brush.rect(x, -22, 2, 12, DARK);
  brush.slab(-13, -11, 26, 11, WOOD);
  brush.rect(-11, -11, 22, 5, "#dff0f2");
  for (let x = -9; x < 9; x += 7) brush.rect(x, -10, 5, 2, "#7d9fb5");
  for (let n = 0; n < 7; n++) brush.slab(4 * n - 14, -29, 4, 9, n % 2 ? WHITE : cloth);
};

export const boat: Draw = (brush, cloth) => {
  brush.oval(0, -5, 14, 6, shade(cloth, -0.15));
  brush.oval(0, -8, 15, 6, WHITE);
  brush.oval(0, -8, 13, 4, DARK);
  for (const x of [-6, 3]) brush.rect(x, -12, 3, 8, PALE);
};

export const net: Draw = (brush) => {
  brush.rect(-12, -17, 24, 14, "rgba(255, 255, 255, 0.12)");
  for (let x = -10; x < 12; x += 3) brush.rect(x, -17, 1, 14, "rgba(255, 255, 255, 0.7)");
  for (let y = -15; y < -3; y += 3) brush.rect(-12, y, 24, 1, "rgba(255, 255, 255, 0.7)");
  for (const x of [-14, 12]) brush.rect(x, -19, 2, 19, WHITE);
  brush.rect(-14, -19, 28, 2, WHITE);
};

export const timber: Draw = (brush) => {
  for (let n = 0; n < 4; n++)
    brush.slab((n % 2) * 2 - 13, -4 * n - 4, 24, 4, n % 2 ? PALE : "#d3a56c");
  for (const x of [-8, 6]) brush.rect(x, -18, 2, 18, DARK);
};

export const flowerBed: Draw = (brush, cloth) => {
  brush.slab(-13, -11, 26, 11, WOOD);
  brush.rect(-11, -10, 22, 7, "#4f9d4f");
  for (let n = 0; n < 7; n++) {
    const petal = nth(["#ef7f96", "#ffd95e", WHITE, shade(cloth, 0.3)], n);
    brush.rect(3 * n - 11, (n % 2) * 4 - 13, 3, 3, petal);
  }
};

export const fountain: Draw = (brush) => {
  brush.oval(0, -6, 13, 7, "#a3a3a6");
  brush.oval(0, -8, 13, 6, "#d3d0c8");
  brush.oval(0, -8, 10, 4, WATER);
  brush.rect(-2, -17, 4, 9, "#d3d0c8");
  brush.oval(0, -18, 4, 2, WATER);
};

export const chest: Draw = (brush) => {
  unit(brush, 9, shade(WOOD, 0.15), WOOD);
  for (const x of [-6, 4]) brush.rect(x, -15, 2, 15, DARK);
  brush.rect(-1, -9, 2, 3, "#f6d365");
};
