/** The furniture of a house. Each is drawn upwards from the middle of its foot. */

import { type Brush, chance, type Draw, nth, shade } from "./brush";

export const [WOOD, DARK, PALE] = ["#b57b4c", "#855636", "#e6c08a"];
export const [WHITE, IRON, STEEL, WATER] = ["#fbf7ee", "#4d4f5c", "#bcc6cc", "#8fd3e4"];
export const BRIGHTS = ["#d0655a", "#5b8fc0", "#e9c15a", "#62a37c", "#f3ead6", "#9a7ab8"];

/** A top on four legs. */
export function trestle(brush: Brush, half: number, colour: string): void {
  for (const x of [1 - half, half - 3]) brush.rect(x, -4, 2, 4, DARK);
  brush.slab(-half, -13, 2 * half, 8, colour);
  brush.rect(-half, -5, 2 * half, 2, DARK);
}

/** A top on a closed front. */
export function unit(brush: Brush, half: number, top: string, front: string): void {
  brush.slab(-half, -8, 2 * half, 8, front);
  brush.slab(-half, -15, 2 * half, 7, top);
}

export function shelving(brush: Brush, fill: (x: number, y: number, n: number) => void): void {
  brush.slab(-11, -24, 22, 24, WOOD);
  for (const y of [-21, -14, -7]) {
    brush.rect(-9, y, 18, 6, shade(DARK, -0.3));
    for (let x = -9; x < 9; x += 6) fill(x, y + 6, Math.floor(60 * chance(x, y)));
  }
}

export const bed: Draw = (brush, cloth) => {
  brush.slab(-11, -23, 22, 6, WOOD);
  brush.rect(-10, -18, 20, 18, WHITE);
  for (const x of [-9, 1]) brush.slab(x, -17, 8, 5, "#ece4d4");
  brush.slab(-10, -10, 20, 11, cloth);
  brush.rect(-10, -10, 20, 2, shade(cloth, 0.45));
  for (const x of [-7, -1, 5]) brush.rect(x, -5, 2, 2, shade(cloth, 0.3));
  brush.slab(-11, 0, 22, 3, WOOD);
};

export const wardrobe: Draw = (brush) => {
  brush.slab(-9, -24, 18, 24, WOOD);
  brush.slab(-10, -26, 20, 4, shade(WOOD, 0.15));
  for (const x of [-7, 1]) brush.slab(x, -20, 6, 17, shade(WOOD, -0.12));
  for (const x of [-3, 2]) brush.rect(x, -12, 1, 2, "#f6d365");
};

function upholstered(brush: Brush, cloth: string, half: number): void {
  brush.slab(1 - half, -16, 2 * half - 2, 9, shade(cloth, -0.12));
  brush.slab(-half, -4, 2 * half, 4, shade(cloth, -0.2));
  for (let x = 3 - half; x < half - 4; x += 10) brush.slab(x, -9, 10, 6, shade(cloth, 0.15));
  for (const x of [-half, half - 3]) brush.slab(x, -11, 3, 9, cloth);
}

export const sofa: Draw = (brush, cloth) => {
  upholstered(brush, cloth, 13);
  brush.slab(-9, -13, 5, 5, "#f6e3b4");
};

export const armchair: Draw = (brush, cloth) => upholstered(brush, cloth, 8);

export const table: Draw = (brush, cloth) => {
  for (const x of [-15, 10]) {
    brush.slab(x, -8, 5, 4, cloth);
    brush.rect(x + 1, -4, 3, 3, DARK);
  }
  brush.rect(-1, -5, 2, 5, DARK);
  brush.rect(-3, -1, 6, 1, DARK);
  brush.oval(0, -9, 9, 6, WOOD);
  brush.oval(0, -10, 9, 5, WHITE);
  for (const x of [-6, 3]) brush.rect(x, -10, 3, 2, "#d9c9ad");
  brush.rect(-1, -14, 2, 4, "#5b8fc0");
  brush.rect(-2, -17, 4, 3, "#ef7f96");
};

export const desk: Draw = (brush, cloth) => {
  trestle(brush, 11, WOOD);
  brush.slab(3, -5, 7, 5, WOOD);
  brush.rect(-6, -12, 9, 5, WHITE);
  brush.rect(-2, -12, 1, 5, STEEL);
  brush.rect(7, -16, 1, 6, IRON);
  brush.slab(5, -19, 5, 3, cloth);
};

export const bookshelf: Draw = (brush) => {
  shelving(brush, (x, y, n) => {
    for (let book = 0; book < 3; book++) {
      const height = 4 + ((n + book) % 2);
      brush.rect(x + 2 * book, y - height, 2, height, nth(BRIGHTS, n + book));
    }
  });
};

export const stove: Draw = (brush, cloth) => {
  unit(brush, 9, IRON, WHITE);
  brush.rect(-6, -6, 12, 4, IRON);
  brush.rect(-4, -4, 8, 1, "#f09a4a");
  brush.oval(4, -11, 3, 2, "#2f303a");
  brush.slab(-7, -17, 7, 6, cloth);
  brush.rect(-4, -18, 1, 1, IRON);
};

export const fireplace: Draw = (brush) => {
  brush.slab(-7, -27, 14, 9, "#a9695a");
  brush.slab(-11, -18, 22, 18, "#b9755f");
  for (let y = -15; y < 0; y += 4) brush.rect(-11, y, 22, 1, "#a16151");
  brush.slab(-12, -20, 24, 3, PALE);
  brush.oval(0, -8, 7, 5, "#3a2c33");
  brush.rect(-7, -8, 14, 8, "#3a2c33");
  brush.oval(0, -3, 4, 3, "#e8803a");
  brush.oval(0, -2, 2, 2, "#ffd35c");
};

export const sink: Draw = (brush) => {
  unit(brush, 9, WHITE, "#93b7b4");
  brush.rect(0, -7, 1, 6, "#719694");
  brush.rect(-5, -13, 10, 4, WATER);
  brush.rect(-1, -18, 2, 5, STEEL);
};

export const fridge: Draw = (brush) => {
  brush.slab(-7, -24, 14, 24, "#e4efec");
  brush.rect(-7, -21, 14, 1, "#c5d4d2");
  brush.rect(-7, -14, 14, 1, "#a9bab9");
  for (const y of [-18, -11]) brush.rect(-5, y, 1, 3, IRON);
  brush.rect(1, -10, 3, 3, "#e9c15a");
};

export const bath: Draw = (brush) => {
  brush.slab(-7, -15, 14, 16, WHITE);
  brush.rect(-5, -13, 10, 10, WATER);
  brush.rect(-3, -7, 3, 1, WHITE);
  brush.rect(-1, -25, 2, 11, STEEL);
  brush.slab(-3, -26, 6, 3, STEEL);
};

export const toilet: Draw = (brush) => {
  brush.slab(-5, -19, 10, 8, WHITE);
  brush.rect(-3, -4, 6, 3, "#dcdcd8");
  brush.oval(0, -7, 5, 5, WHITE);
  brush.oval(0, -8, 3, 2, WATER);
};

export const plant: Draw = (brush) => {
  brush.slab(-4, -6, 8, 6, "#cf7c55");
  brush.oval(-3, -10, 4, 3, "#448f55");
  brush.oval(3, -11, 4, 3, "#4f9d4f");
  brush.oval(0, -14, 3, 5, "#6fb85a");
};

export const lamp: Draw = (brush) => {
  brush.rect(-3, -2, 6, 2, DARK);
  brush.rect(-1, -15, 2, 13, DARK);
  brush.slab(-5, -18, 10, 4, "#ffe3a0");
  brush.rect(-4, -21, 8, 3, "#ffedbd");
};
