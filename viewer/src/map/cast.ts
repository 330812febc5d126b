/** The sprites that move: residents, and the flames and drips of things gone wrong. */

import { Container, Sprite } from "pixi.js";
import { FOOT, type Picture, TILE } from "../art/brush";
import { person, sleeper } from "../art/people";
import { FRAMES, trouble, troubleOf } from "../art/troubles";
import { spots } from "../town/town";
import type { Camera } from "./camera";
import type { Figure } from "./crowd";
import { show } from "./textures";

/** Seen from afar, people are drawn larger than life so that they can be told apart. */
export const stature = (zoom: number) => Math.max(1, Math.min(1.7, 15 / zoom));

export class Cast {
  readonly layer = new Container({ sortableChildren: true });
  private readonly sprites: Sprite[] = [];

  /** `beat` counts the steps of any animation. */
  show(
    camera: Camera,
    sharp: boolean,
    figures: Figure[],
    states: Map<string, string>,
    beat: number,
  ) {
    let used = 0;
    const put = (picture: Picture, x: number, y: number, scale: number) => {
      const sprite = (this.sprites[used++] ??= this.layer.addChild(new Sprite()));
      show(sprite, picture, sharp).anchor.set(0.5, 1 - FOOT / picture.height);
      sprite.position.set(x * TILE, y * TILE);
      sprite.scale.set(scale);
      Object.assign(sprite, { zIndex: y, visible: true });
    };
    for (const { name, x, y, facing, moving, abed } of figures) {
      const stride = moving ? ([1, 0, 2, 0][beat % 4] ?? 0) : 0;
      if (abed) put(sleeper(name), x, y + 0.4, 1);
      else put(person(name, facing, stride), x, y + 0.25, stature(camera.zoom));
    }
    for (const [path, state] of states) {
      const [x, y] = spots.get(path)?.tile ?? [NaN, NaN];
      if (camera.sees({ x, y }, 4)) {
        put(trouble(troubleOf(state), beat % FRAMES), x + 0.5, y + 1.05, stature(camera.zoom));
      }
    }
    for (const spare of this.sprites.slice(used)) spare.visible = false;
  }
}
