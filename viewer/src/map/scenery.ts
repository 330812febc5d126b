/** The map's ground and roofs. A square of ground is painted when it first comes into view. */

import { Container, Sprite } from "pixi.js";
import { type Picture, TILE } from "../art/brush";
import { Dressing } from "../art/dressing";
import { paintSquare, SQUARE } from "../art/landscape";
import { type Building, buildingOf, paintBuilding, SKYLINE } from "../art/roofs";
import { type Box, joined, type Survey } from "../art/survey";
import type { Closure } from "../town/hours";
import type { Place, Tile } from "../town/records";
import { grouped } from "../town/scenes";
import type { Camera, Point } from "./camera";
import { show } from "./textures";

const MOST_SQUARES = 120;
const FADE_SECONDS = 0.25;
const TINTS = { open: 0xffffff, closed: 0xc8c8d2, "closed for good": 0x77777f };

/** A map's own picture, and how many tiles it covers from the top left. */
export interface Art {
  picture: Picture;
  width: number;
  height: number;
}

export interface Site {
  place: Place;
  box: Box;
  building?: Building;
  roof?: { sprite: Sprite; picture: Picture };
}

export class Scenery {
  readonly ground = new Container();
  readonly roofs = new Container();
  readonly sites: Site[];
  readonly lamps: Tile[] = [];
  private readonly backdrop = new Sprite({ zIndex: Infinity });
  private readonly dressing?: Dressing;
  private readonly squares = new Map<string, { sprite: Sprite; picture: Picture }>();

  /** Where there is `art`, only what has been built beyond it is painted here. */
  constructor(
    private readonly survey: Survey,
    private readonly art?: Art,
  ) {
    this.ground.sortableChildren = true;
    const inArt = ([x, y]: Tile) => art !== undefined && x < art.width && y < art.height;
    this.sites = [...grouped(survey.quarters, (quarter) => quarter.place)].map(
      ([place, rooms]) => ({
        place,
        // A sign belongs over the building, and not over its garden.
        box: joined(
          rooms
            .filter(({ indoors }) => indoors || !rooms.some((room) => room.indoors))
            .map((room) => room.box),
        ),
        building: rooms.some(({ box }) => inArt([box.left, box.top]))
          ? undefined
          : buildingOf(survey, rooms),
      }),
    );
    if (inArt([survey.width - 1, survey.height - 1])) return;
    this.dressing = new Dressing(survey);
    this.lamps = this.dressing.lamps.filter((lamp) => !inArt(lamp));
  }

  siteAt(point: Point): Site | undefined {
    const { quarter } = this.survey.at(Math.floor(point.x), Math.floor(point.y));
    return quarter && this.sites.find((site) => site.place === quarter.place);
  }

  showGround(camera: Camera, sharp: boolean): void {
    if (this.art) {
      const sprite = this.ground.addChild(this.backdrop);
      const { picture, width, height } = this.art;
      show(sprite, picture, (camera.zoom * width) / picture.width > 1.4);
      sprite.setSize(width * TILE, height * TILE);
    }
    if (!this.dressing) return;
    const { left, top, right, bottom } = camera.view;
    for (const { sprite } of this.squares.values()) sprite.visible = false;
    for (let y = Math.floor(top / SQUARE) * SQUARE; y < bottom; y += SQUARE) {
      for (let x = Math.floor(left / SQUARE) * SQUARE; x < right; x += SQUARE) {
        const square = this.squares.get(`${x},${y}`) ?? {
          sprite: this.ground.addChild(new Sprite({ x: x * TILE, y: y * TILE, zIndex: x + y })),
          picture: paintSquare(this.survey, this.dressing, x, y),
        };
        this.squares.set(`${x},${y}`, square);
        show(square.sprite, square.picture, sharp).visible = true;
      }
    }
    for (const [key, { sprite }] of this.squares) {
      if (this.squares.size <= MOST_SQUARES || sprite.visible) continue;
      sprite.destroy({ texture: true, textureSource: true });
      this.squares.delete(key);
    }
  }

  dim(closed: Map<string, Closure>): void {
    for (const { place, roof } of this.sites) {
      if (roof) roof.sprite.tint = TINTS[closed.get(place.name) ?? "open"];
    }
  }

  /** Roofs fade off the places that are `open`. Says whether any changed. */
  showRoofs(camera: Camera, sharp: boolean, open: (place: Place) => boolean, elapsed: number) {
    let changed = false;
    for (const site of this.sites) {
      if (!site.building) continue;
      const { left, top, right, bottom } = site.building.box;
      const seen = camera.sees({ x: left, y: top }, Math.max(right - left, bottom - top) + 2);
      const wanted = open(site.place) ? 0 : 1;
      if (seen && wanted && !site.roof) {
        const sprite = new Sprite({ x: left * TILE, y: top * TILE - SKYLINE, alpha: 0 });
        site.roof = { sprite: this.roofs.addChild(sprite), picture: paintBuilding(site.building) };
      }
      if (!site.roof) continue;
      const sprite = show(site.roof.sprite, site.roof.picture, sharp);
      const most = elapsed / FADE_SECONDS;
      changed ||= seen && sprite.alpha !== wanted;
      sprite.alpha = Math.max(sprite.alpha - most, Math.min(sprite.alpha + most, wanted));
      sprite.visible = seen && sprite.alpha > 0;
    }
    return changed;
  }
}
