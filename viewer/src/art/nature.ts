/** What grows and stands out of doors. */

import { type Brush, chance, figure, nth, remembered, shade } from "./brush";

/** Four greens, then blossom and autumn. */
const LEAVES = ["#4f9d4f", "#5fab52", "#448f55", "#76b24c", "#f0a9bd", "#e0a243"];
const BLOOMS = ["#ef7f96", "#ffd95e", "#fff8e6", "#b79cf0"];

function foliage(brush: Brush, colour: string, clumps: [x: number, y: number, r: number][]): void {
  for (const [x, y, r] of clumps) brush.oval(x, y, r, r - 1, shade(colour, -0.22));
  for (const [x, y, r] of clumps) {
    brush.oval(x - 1, y - 2, r - 1, r - 2, colour);
    brush.oval(x - 2, y - (r >> 1), r >> 1, (r >> 1) - 1, shade(colour, 0.2));
    for (let n = 0; n < r / 2; n++) {
      const [dx, dy] = [chance(x, y, n) - 0.5, chance(y, x, n + 9) - 0.3];
      brush.rect(x + Math.round(dx * r), y + Math.round(dy * r * 0.8), 2, 1, shade(colour, -0.18));
    }
  }
}

export const tree = remembered((kind: number, big: boolean) =>
  figure(
    44,
    52,
    (brush) => {
      const r = big ? 10 : 8;
      brush.rect(-2, -14, 5, 14, "#8a6244");
      brush.rect(1, -14, 2, 14, "#6e4c38");
      brush.rect(-3, -2, 7, 2, "#7d583e");
      foliage(brush, nth(LEAVES, kind), [
        [0, -12 - 2 * r, r],
        [3 - r, -10 - r, r],
        [r - 2, -10 - r, r],
        [0, -7 - r, r - 1],
      ]);
    },
    big ? 14 : 11,
  ),
);

export const fir = remembered((dark: boolean) =>
  figure(
    32,
    52,
    (brush) => {
      const green = dark ? "#36795a" : "#418a5c";
      brush.rect(-2, -7, 4, 7, "#6e4c38");
      for (let tier = 0; tier < 4; tier++) {
        for (let row = 0; row < 13; row++) {
          const half = Math.max(1, Math.round(((13 - 2.4 * tier) * (row + 2)) / 14));
          const y = -18 - 8 * tier + row;
          brush.rect(-half, y, 2 * half, 1, shade(green, row > 10 ? -0.3 : -0.14));
          if (row <= 10) brush.rect(-half, y, half + (row % 2), 1, shade(green, 0.08));
        }
      }
    },
    11,
  ),
);

export const bush = remembered((kind: number) =>
  figure(
    24,
    24,
    (brush) => {
      foliage(brush, nth(LEAVES.slice(0, 4), kind), [
        [-3, -5, 6],
        [3, -5, 6],
        [0, -8, 6],
      ]);
      for (let n = 0; n < 5 && kind > 3; n++) {
        brush.rect(3 * n - 7, -6 - ((n * 3) % 5), 2, 2, nth(BLOOMS, kind));
      }
    },
    8,
  ),
);

export const flowers = remembered((kind: number) =>
  figure(20, 16, (brush) => {
    for (let n = 0; n < 3; n++) {
      const [x, y] = [5 * n - 7, n % 2 ? -2 : 0];
      brush.rect(x, y - 3, 4, 3, "#5fab52");
      brush.rect(x, y - 6, 3, 3, nth(BLOOMS, kind + (n === 1 ? 1 : 0)));
      brush.rect(x + 1, y - 5, 1, 1, "#f2a632");
    }
  }),
);

export const rock = remembered(() =>
  figure(
    16,
    14,
    (brush) => {
      brush.oval(0, -3, 5, 4, "#a3a3a6");
      brush.oval(-1, -4, 3, 2, "#c6c5c1");
    },
    6,
  ),
);

export const streetLamp = remembered(() =>
  figure(
    12,
    36,
    (brush) => {
      brush.rect(-1, -22, 2, 22, "#4a5560");
      brush.rect(-2, -3, 4, 3, "#4a5560");
      brush.rect(-2, -27, 4, 5, "#ffe9a3");
      brush.rect(-3, -29, 6, 2, "#4a5560");
    },
    4,
  ),
);

export const fence = remembered((across: boolean) =>
  figure(18, 24, (brush) => {
    if (across) brush.rect(-9, -6, 18, 2, "#e8dcc4");
    else brush.rect(-1, -19, 2, 14, "#e8dcc4");
    for (const x of across ? [-5, 3] : [-1]) brush.rect(x, -9, 2, 9, "#fffaf0");
  }),
);

export const crop = remembered((kind: number) =>
  figure(18, 24, (brush) => {
    brush.rect(-9, -14, 18, 16, "#a37a54");
    for (const y of [-9, -1]) {
      brush.rect(-9, y, 18, 2, "#8a6244");
      for (const x of [-4, 4]) {
        brush.oval(x, y - 1, 3, 3, nth(["#7cc05a", "#4f9d4f", "#e8913a"], kind));
        brush.rect(x - 1, y - 4, 2, 2, "#b5e08a");
      }
    }
  }),
);

export const sailboat = remembered((kind: number) =>
  figure(44, 48, (brush) => {
    for (let row = 0; row < 26; row++) {
      brush.rect(1, row - 36, 1 + (row >> 1), 1, row % 9 > 6 ? "#eadfc8" : "#fffaf0");
      if (row > 6)
        brush.rect(2 - Math.round(row / 2.4), row - 36, Math.round(row / 2.4) - 3, 1, "#f3d9a4");
    }
    brush.rect(-1, -39, 2, 32, "#8a6244");
    for (let row = 0; row < 7; row++) {
      const paint = row === 1 ? "#fffaf0" : nth(["#c8503f", "#46679e", "#3f8f86"], kind);
      brush.rect(row - 17, row - 7, 35 - 2 * row, 1, paint);
    }
  }),
);
