import { CanvasSource, Sprite, Texture } from "pixi.js";
import type { Picture } from "../art/brush";

const textures = new WeakMap<Picture, Texture>();

/** Pixel art stays sharp when it is enlarged, and is smoothed when it is small. */
export function show(sprite: Sprite, picture: Picture, sharp: boolean): Sprite {
  let texture = textures.get(picture);
  if (!texture) {
    texture = new Texture({ source: new CanvasSource({ resource: picture }) });
    textures.set(picture, texture);
  }
  texture.source.scaleMode = sharp ? "nearest" : "linear";
  sprite.texture = texture;
  return sprite;
}
