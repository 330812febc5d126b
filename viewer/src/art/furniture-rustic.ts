/** The things of a village's fields and workshops. */

import { type Draw, shade } from "./brush";
import { DARK, IRON, PALE, STEEL, WATER, WHITE, WOOD } from "./furniture-home";

const [STONE, STRAW, DEPTH] = ["#b3b0ab", "#e6c25e", "#3a2f35"];

export const anvil: Draw = (brush) => {
  brush.slab(-6, -6, 12, 6, DARK);
  brush.rect(-5, -8, 10, 2, IRON);
  brush.rect(-2, -11, 5, 3, IRON);
  brush.slab(-6, -15, 14, 4, shade(IRON, 0.15));
  brush.rect(-11, -15, 5, 2, shade(IRON, 0.15));
  brush.rect(-5, -15, 12, 1, STEEL);
};

export const loom: Draw = (brush, cloth) => {
  for (let x = -8; x < 9; x += 2) brush.rect(x, -21, 1, 10, WHITE);
  brush.slab(-9, -12, 18, 8, cloth);
  for (const x of [-12, 10]) brush.rect(x, -24, 2, 24, DARK);
  for (const y of [-23, -5]) brush.slab(-13, y, 26, 3, WOOD);
};

export const well: Draw = (brush) => {
  brush.slab(-9, -9, 18, 9, STONE);
  brush.oval(0, -10, 9, 4, shade(STONE, 0.3));
  brush.oval(0, -10, 6, 2, DEPTH);
  for (const x of [-9, 7]) brush.rect(x, -23, 2, 13, DARK);
  brush.rect(0, -22, 1, 9, PALE);
  brush.slab(-11, -27, 22, 5, WOOD);
};

export const millstone: Draw = (brush) => {
  brush.oval(0, -5, 12, 6, shade(STONE, -0.2));
  brush.oval(0, -9, 12, 5, shade(STONE, 0.2));
  brush.oval(0, -9, 3, 2, DEPTH);
  brush.rect(-1, -21, 2, 12, DARK);
};

export const barrow: Draw = (brush) => {
  brush.rect(4, -11, 10, 2, DARK);
  brush.rect(5, -6, 2, 6, DARK);
  brush.oval(-1, -13, 6, 3, STONE);
  brush.slab(-9, -12, 17, 7, WOOD);
  brush.oval(-8, -4, 4, 4, DARK);
  brush.rect(-9, -5, 2, 2, PALE);
};

export const plough: Draw = (brush) => {
  brush.slab(-13, -9, 20, 3, WOOD);
  for (let n = 0; n < 6; n++) brush.rect(n + 4, -2 * n - 8, 3, 2, DARK);
  for (let n = 0; n < 3; n++) brush.rect(-2 * n, 2 * n - 6, 5 + 2 * n, 2, STEEL);
  brush.oval(-10, -4, 3, 4, DARK);
};

export const sheep: Draw = (brush) => {
  for (const x of [-4, 4]) brush.rect(x, -4, 2, 4, IRON);
  brush.oval(1, -8, 8, 5, WHITE);
  brush.rect(-10, -12, 5, 5, IRON);
  brush.rect(-9, -13, 4, 2, WHITE);
};

export const pit: Draw = (brush) => {
  brush.oval(0, -6, 13, 7, "#a88a68");
  brush.oval(0, -6, 10, 5, DEPTH);
  for (const x of [1, 6]) brush.rect(x, -17, 1, 13, PALE);
  for (const y of [-15, -11, -7]) brush.rect(1, y, 6, 1, PALE);
};

export const rubble: Draw = (brush) => {
  brush.oval(0, -8, 6, 5, shade(STONE, -0.15));
  brush.oval(-5, -3, 5, 4, STONE);
  brush.oval(5, -3, 5, 3, shade(STONE, 0.2));
};

export const stocks: Draw = (brush) => {
  for (const x of [-11, 9]) brush.rect(x, -17, 2, 17, DARK);
  for (const y of [-15, -11]) brush.slab(-12, y, 24, 4, WOOD);
  for (const x of [-5, 0, 5]) brush.oval(x, -11, x ? 1 : 2, 2, DEPTH);
};

export const trough: Draw = (brush) => {
  for (const x of [-9, 7]) brush.rect(x, -3, 2, 3, DARK);
  brush.slab(-12, -12, 24, 9, WOOD);
  brush.rect(-10, -11, 20, 4, shade(WATER, 0.6));
};

export const sheaf: Draw = (brush) => {
  brush.oval(0, -4, 6, 4, shade(STRAW, -0.1));
  brush.oval(0, -13, 6, 5, STRAW);
  brush.rect(-3, -9, 6, 2, WOOD);
};
