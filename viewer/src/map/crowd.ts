/** Where each resident is drawn. The town gives a spot; people who share one make room. */

import { isBed, isSeat } from "../art/furniture";
import type { Facing } from "../art/people";
import type { Survey } from "../art/survey";
import type { Action, Tile } from "../town/records";
import type { Scene } from "../town/scenes";
import { type Spot, spots, town } from "../town/town";
import type { Point } from "./camera";

const SHUFFLE_TILES_A_SECOND = 6;
const REACH = 4;

/** Its point is the middle of the tile that it stands on. */
export interface Figure extends Point {
  name: string;
  action?: Action;
  facing: Facing;
  moving: boolean;
  abed: boolean;
}

interface Stand extends Point {
  purpose: string;
}

export class Crowd {
  readonly figures = new Map<string, Figure>();
  private readonly stands = new Map<string, Stand>();

  constructor(private readonly survey: Survey) {}

  /** `elapsed` is in real seconds, and infinite after a jump in time. */
  arrange(scene: Scene, elapsed: number, pace: number): void {
    if (elapsed === Infinity) this.stands.clear();
    const people = [...scene.residents, ...scene.players.map((name) => ({ name, bed: "" }))];
    const here = new Set(people.map(({ name }) => name));
    for (const name of this.figures.keys()) {
      if (here.has(name)) continue;
      this.figures.delete(name);
      this.stands.delete(name);
    }
    for (const { name, bed } of people) {
      const action = scene.doings.get(name);
      const spot = spots.get(action?.spot ?? bed);
      if (!spot) continue;
      const figure = this.figures.get(name) ?? {
        name,
        ...middle(spot.tile),
        facing: "down" as const,
      };
      const onTheWay = action && along(action, scene.time, this.survey);
      if (onTheWay) this.stands.delete(name);
      const asleep = !action || action.manner === "sleep" || action.manner === "frozen";
      const goal =
        onTheWay ??
        this.standFor(
          name,
          spot,
          action?.partner ?? undefined,
          asleep,
          scene.states.has(spot.path),
        );
      const [dx, dy] = [goal.x - figure.x, goal.y - figure.y];
      const stride = elapsed * (SHUFFLE_TILES_A_SECOND + pace / town.seconds_per_tile);
      const share = Math.min(1, stride / (Math.hypot(dx, dy) || 1));
      const moving = elapsed < Infinity && Math.hypot(dx, dy) > 1e-3;
      const partner = this.stands.get(action?.partner ?? "");
      let facing: Facing = "down";
      if (onTheWay) facing = onTheWay.facing;
      else if (moving) facing = toward(dx, dy);
      else if (partner) facing = toward(partner.x - goal.x, partner.y - goal.y);
      const [x, y] = [figure.x + dx * share, figure.y + dy * share];
      const abed = asleep && !onTheWay && !moving && isBed(spot.thing ?? "");
      this.figures.set(name, { name, action, x, y, facing, moving, abed });
    }
  }

  /** Someone keeps their place for as long as they stay at the same spot with the same partner. */
  private standFor(
    name: string,
    spot: Spot,
    partner: string | undefined,
    asleep: boolean,
    troubled: boolean,
  ): Stand {
    const purpose = JSON.stringify([spot.path, partner, asleep, troubled]);
    const held = this.stands.get(name);
    if (held?.purpose === purpose) return held;
    this.stands.delete(name);
    const others = [...this.stands.values()];
    const isFree = ({ x, y }: Point) => others.every((o) => Math.hypot(o.x - x, o.y - y) > 0.6);
    const here = middle(spot.tile);
    const beside = this.stands.get(partner ?? "");
    const joining = beside?.purpose.includes(JSON.stringify(name)) ? beside : undefined;
    const seated = !partner && (asleep || !troubled) && spot.thing && isSeat(spot.thing);
    const seats = seated ? [-0.32, 0.32].map((dx) => ({ x: here.x + dx, y: here.y })) : [];
    const wish = joining ?? { x: here.x - (troubled ? 2 : 0), y: here.y + (spot.thing ? 1 : 0) };
    const found =
      [...seats, ...this.floorNear(wish, spot, joining ? [] : others)].find(isFree) ?? here;
    const stand = { ...found, purpose };
    this.stands.set(name, stand);
    return stand;
  }

  /** Nearest first, but side by side rather than behind, and with elbow room if there is any. */
  private floorNear(wish: Point, { place, tile }: Spot, strangers: Point[]): Point[] {
    const [column, row] = [Math.floor(wish.x), Math.floor(wish.y)];
    const found: Point[] = [];
    for (let y = row - REACH; y <= row + REACH; y++) {
      for (let x = column - REACH; x <= column + REACH; x++) {
        const { land, quarter, taken } = this.survey.at(x, y);
        if (land === "floor" && quarter?.place === place && !taken) found.push(middle([x, y]));
      }
    }
    const room = this.survey.at(...tile).quarter;
    const near = strangers.filter(({ x, y }) => Math.hypot(x - wish.x, y - wish.y) < 2 * REACH);
    const cost = ({ x, y }: Point) =>
      Math.hypot(x - wish.x, 1.6 * (y - wish.y)) +
      (y <= tile[1] && room?.room.things.some((thing) => thing.tile[1] === tile[1]) ? 1.5 : 0) +
      2.5 * near.filter((other) => Math.hypot(other.x - x, other.y - y) < 1.6).length +
      (this.survey.at(Math.floor(x), Math.floor(y)).quarter === room ? 0 : 2 * REACH);
    return found
      .map((point) => ({ point, cost: cost(point) }))
      .sort((a, b) => a.cost - b.cost)
      .map(({ point }) => point);
  }
}

const middle = ([x, y]: Tile): Point => ({ x: x + 0.5, y: y + 0.5 });

/** Where on its path someone is, unless they have reached its end. */
function along(
  { path, time, until, manner }: Action,
  now: number,
  survey: Survey,
): (Point & { facing: Facing }) | undefined {
  // A path begins and ends on a thing's own tile, but people stand beside things.
  const isOnThing = (tile?: Tile) => Number(tile ? (survey.at(...tile).taken ?? false) : false);
  // A dormant walk is timed as if nothing stood in the way, so going by road takes some haste.
  const allowed = manner === "walk" ? (until - time) / path.length : Infinity;
  const perTile = Math.min(town.seconds_per_tile, allowed);
  const tiles = Math.max(isOnThing(path[0]), (now - time) / perTile);
  if (tiles >= path.length - 1 - isOnThing(path.at(-1))) return undefined;
  const [from, to] = [path[Math.floor(tiles)], path[Math.floor(tiles) + 1]];
  if (!from || !to) return undefined;
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const { x, y } = middle(from);
  return { x: x + dx * (tiles % 1), y: y + dy * (tiles % 1), facing: toward(dx, dy) };
}

function toward(dx: number, dy: number): Facing {
  if (Math.abs(dx) >= Math.abs(dy)) return dx < 0 ? "left" : "right";
  return dy < 0 ? "up" : "down";
}
