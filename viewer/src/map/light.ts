/** Day and night: a picture of the light, by which the whole map is multiplied. */

import { Sprite } from "pixi.js";
import { Brush, mix, remembered } from "../art/brush";
import { troubleOf } from "../art/troubles";
import { hourOf } from "../town/calendar";
import type { Room, Seconds, Tile } from "../town/records";
import { spots } from "../town/town";
import type { Camera } from "./camera";
import { show } from "./textures";

const [NOON, NIGHT, LAMPLIGHT] = ["#ffffff", "#5f6db4", "#ffefcc"];
const SKY: [hour: number, colour: string][] = [
  [0, NIGHT],
  [4.5, NIGHT],
  [5.5, "#c3aec4"],
  [6.25, "#ffe6d2"],
  [7.25, NOON],
  [17.5, NOON],
  [19, "#ffdcb4"],
  [20, "#c19fb8"],
  [21, NIGHT],
  [24, NIGHT],
];
/** Light is soft, so it is painted with one pixel to this many of the screen's. */
const COARSE = 3;

export function skyAt(time: Seconds): string {
  // Whole minutes, so that a still town is seldom drawn again.
  const hour = Math.floor(hourOf(time) * 60) / 60;
  const next = SKY.findIndex(([at]) => at > hour);
  const [[from, was], [to, will]] = [SKY[next - 1] ?? [0, NIGHT], SKY[next] ?? [24, NIGHT]];
  return mix(was, will, (hour - from) / (to - from));
}

export class Light {
  readonly sprite = new Sprite({ blendMode: "multiply", scale: COARSE });
  private brush = new Brush(1, 1);

  show(camera: Camera, sky: string, rooms: Set<Room>, lamps: Tile[], states: Map<string, string>) {
    this.sprite.visible = sky !== NOON;
    if (!this.sprite.visible) return;
    const [width, height] = [Math.ceil(camera.width / COARSE), Math.ceil(camera.height / COARSE)];
    if (width !== this.brush.picture.width || height !== this.brush.picture.height) {
      this.brush = new Brush(width, height);
    }
    const { context } = this.brush;
    const [corner, scale] = [camera.view, camera.zoom / COARSE];
    context.resetTransform();
    context.globalAlpha = 1;
    this.brush.rect(0, 0, width, height, sky);
    context.setTransform(scale, 0, 0, scale, -corner.left * scale, -corner.top * scale);
    context.globalAlpha = Math.min(1, (255 - parseInt(sky.slice(1, 3), 16)) / 110);
    const shine = (colour: string, x: number, y: number, reach: number) => {
      if (!camera.sees({ x, y }, reach)) return;
      context.drawImage(glow(colour), x - reach, y - reach, 2 * reach, 2 * reach);
    };
    for (const [x, y] of lamps) shine("#ffd2b0", x + 0.5, y - 0.3, 4);
    context.beginPath();
    for (const room of rooms) {
      for (const [y, first, last] of room.floor)
        context.rect(first - 0.4, y - 1, last - first + 1.8, 2.9);
    }
    context.fillStyle = LAMPLIGHT;
    context.fill();
    for (const [path, state] of states) {
      const tile = spots.get(path)?.tile;
      if (tile && troubleOf(state) === "fire") shine("#ffd9a0", tile[0] + 0.5, tile[1], 6);
    }
    show(this.sprite, this.brush.picture, false);
  }
}

const glow = remembered((colour: string) => {
  const brush = new Brush(64, 64);
  const fading = brush.context.createRadialGradient(32, 32, 0, 32, 32, 32);
  ["ff", "d0", "70", "24", "00"].forEach((alpha, n) => fading.addColorStop(n / 4, colour + alpha));
  brush.context.fillStyle = fading;
  brush.context.fillRect(0, 0, 64, 64);
  return brush.picture;
});
