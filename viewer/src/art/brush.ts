/** The little that pixel art needs: rectangles, ovals, shades, an outline and steady chance. */

/** A tile's side, in the art's own pixels. */
export const TILE = 16;
export const SHADOW = "rgba(40, 40, 70, 0.2)";

export type Picture = HTMLCanvasElement;
export type Draw = (brush: Brush, colour: string) => void;

export class Brush {
  readonly picture = document.createElement("canvas");
  readonly context: CanvasRenderingContext2D;

  constructor(width: number, height: number, willReadFrequently = false) {
    Object.assign(this.picture, { width, height });
    const context = this.picture.getContext("2d", { willReadFrequently });
    if (!context) throw new Error("This browser cannot draw on a canvas.");
    this.context = context;
  }

  rect(x: number, y: number, width: number, height: number, colour: string): void {
    this.context.fillStyle = colour;
    this.context.fillRect(x, y, width, height);
  }

  /** A rectangle that is lit from above. */
  slab(x: number, y: number, width: number, height: number, colour: string): void {
    this.rect(x, y, width, height, colour);
    this.rect(x, y, width, 1, shade(colour, 0.22));
    this.rect(x, y + height - 1, width, 1, shade(colour, -0.18));
  }

  oval(x: number, y: number, across: number, down: number, colour: string): void {
    for (let row = -down; row < down; row++) {
      const half = Math.round(across * Math.sqrt(1 - ((row + 0.5) / down) ** 2));
      this.rect(x - half, y + row, 2 * half, 1, colour);
    }
  }

  stamp(picture: Picture, x: number, y: number): void {
    this.context.drawImage(picture, x, y);
  }
}

/** Something that stands on the ground. It is drawn upwards from (0, 0), the middle of its foot. */
export function figure(width: number, height: number, draw: (brush: Brush) => void, shadow = 0) {
  const brush = new Brush(width, height, true);
  brush.context.translate(width / 2, height - FOOT);
  draw(brush);
  outline(brush);
  brush.context.globalCompositeOperation = "destination-over";
  if (shadow) brush.oval(0, 0, shadow, Math.min(FOOT, 2 + (shadow >> 2)), SHADOW);
  return brush.picture;
}

/** The pixels of a figure's picture that lie below its foot. */
export const FOOT = 4;

export function stand(brush: Brush, picture: Picture, x: number, y: number): void {
  brush.stamp(picture, x - picture.width / 2, y - picture.height + FOOT);
}

function outline({ context, picture: { width, height } }: Brush): void {
  const image = context.getImageData(0, 0, width, height);
  const [drawn, steps] = [image.data.slice(), [-4 * width, 4 * width, -4, 4]];
  for (let at = 0; at < drawn.length; at += 4) {
    if (drawn[at + 3]) continue;
    const step = steps.find((step) => drawn[at + step + 3] === 255);
    if (!step) continue;
    const beside = at + step;
    const darker = (channel: number, tint: number) => (drawn[beside + channel] ?? 0) * 0.36 + tint;
    image.data.set([darker(0, 22), darker(1, 16), darker(2, 26), 255], at);
  }
  context.putImageData(image, 0, 0);
}

export function mix(from: string, to: string, share: number): string {
  const channel = (at: number) => {
    const [a, b] = [parseInt(from.slice(at, at + 2), 16), parseInt(to.slice(at, at + 2), 16)];
    return Math.round(a + (b - a) * share)
      .toString(16)
      .padStart(2, "0");
  };
  return `#${channel(1)}${channel(3)}${channel(5)}`;
}

/** Lights lean warm and shadows lean violet. */
export const shade = remembered((colour: string, amount: number) =>
  mix(colour, amount > 0 ? "#fffbe8" : "#2a2040", Math.abs(amount)),
);

export function remembered<Keys extends (string | number | boolean)[], Made>(
  make: (...keys: Keys) => Made,
): (...keys: Keys) => Made {
  const made = new Map<string, Made>();
  return (...keys) => {
    const key = keys.join("\n");
    if (!made.has(key)) made.set(key, make(...keys));
    return made.get(key) as Made;
  };
}

/** From 0 to 1, and always the same for the same numbers, so a town keeps its looks. */
export function chance(x: number, y = 0, salt = 0): number {
  let n = Math.imul(x, 374761393) + Math.imul(y, 668265263) + Math.imul(salt + 1, 1274126177);
  n = Math.imul(n ^ (n >>> 13), 1103515245);
  n = Math.imul(n ^ (n >>> 16), 2246822519);
  return ((n ^ (n >>> 15)) >>> 0) / 2 ** 32;
}

/** Like `chance`, but it drifts smoothly over about `size` tiles. */
export function drift(x: number, y: number, size: number, salt = 0): number {
  const [left, top] = [Math.floor(x / size), Math.floor(y / size)];
  const [u, v] = [x / size - left, y / size - top];
  const along = (row: number) =>
    chance(left, row, salt) * (1 - u) + chance(left + 1, row, salt) * u;
  return along(top) * (1 - v) + along(top + 1) * v;
}

export function seedOf(text: string): number {
  let seed = 7;
  for (let at = 0; at < text.length; at++) seed = Math.imul(seed, 31) + text.charCodeAt(at);
  return seed;
}

export const pick = <T>(options: readonly T[], luck: number) => nth(options, luck * options.length);
export const nth = <T>(options: readonly T[], n: number) =>
  options[((Math.floor(n) % options.length) + options.length) % options.length] as T;
