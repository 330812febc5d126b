/** What each tile is. A map says only wall, floor, road or grass; the rest is inferred here. */

import type { Place, Room, Tile, Town } from "../town/records";
import { BY_THE_SEA, type Inside, insideOf, type Outside, outsideOf } from "./styles";

export type Land =
  | "grass"
  | "trail"
  | "road"
  | "floor"
  | "wall"
  /** Something in a room that cannot be walked through. */
  | "fitting"
  /** The same, out of doors. */
  | "hedge"
  | "water"
  | "bridge"
  /** The beach and the sea. */
  | "coast";

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export interface Quarter {
  place: Place;
  room: Room;
  inside: Inside;
  outside: Outside;
  box: Box;
  indoors: boolean;
}

export interface Plot {
  land: Land;
  quarter?: Quarter;
  /** How many tiles away the nearest thing is that people use or walk on. */
  clearance: number;
  /** Furniture stands here, so people do not. */
  taken?: boolean;
}

export const AROUND = [
  [0, 1],
  [0, -1],
  [-1, 0],
  [1, 0],
  [-1, 1],
  [1, 1],
  [-1, -1],
  [1, -1],
] as const;
const WELL_TRODDEN = 3;
const LANDS: Record<string, Land> = { "#": "hedge", "=": "road", _: "floor" };

export class Survey {
  readonly width: number;
  readonly height: number;
  readonly quarters: Quarter[] = [];
  private readonly plots: Plot[][];
  readonly coastal: boolean;
  private readonly paved: boolean;

  constructor(town: Town) {
    this.plots = town.ground.map((row) =>
      Array.from(row, (mark) => ({
        land: LANDS[mark] ?? "grass",
        clearance: mark === "." ? 9 : 0,
      })),
    );
    this.height = this.plots.length;
    this.width = this.plots[0]?.length ?? 0;
    this.paved = town.ground.some((row) => row.includes("="));
    this.coastal = town.places.some((place) => BY_THE_SEA.test(place.name));
    town.places.forEach((place, number) => {
      for (const room of place.rooms) this.claim(place, room, number);
    });
    this.findWalls();
    this.wearTrails(town.trodden);
    this.measureClearance();
  }

  /** The country goes on for ever beyond the map: woods, and sea below a town with a harbour. */
  at(x: number, y: number): Plot {
    const plot = this.plots[y]?.[x];
    if (plot) return plot;
    if (this.coastal && y >= this.height) return { land: "coast", clearance: 0 };
    const beyond = Math.max(-x, -y, x - this.width + 1, y - this.height + 1);
    return { land: "grass", clearance: 1 + beyond };
  }

  each(visit: (plot: Plot, x: number, y: number) => void): void {
    this.plots.forEach((row, y) => row.forEach((plot, x) => visit(plot, x, y)));
  }

  private claim(place: Place, room: Room, number: number): void {
    const inside = insideOf(place, room);
    const indoors = !place.outdoor && inside.flooring !== "lawn";
    const [x, y] = room.tile;
    const box = { left: x, top: y, right: x, bottom: y };
    const quarter = { place, room, inside, outside: outsideOf(number), box, indoors };
    this.quarters.push(quarter);
    for (const [row, first, last] of room.floor) {
      Object.assign(box, joined([box, { left: first, right: last, top: row, bottom: row }]));
      for (let column = first; column <= last; column++) {
        const plot = this.at(column, row);
        const blocked = plot.land === "hedge";
        const land = blocked ? (indoors ? "fitting" : "hedge") : "floor";
        Object.assign(plot, { land, quarter, clearance: 0 });
      }
    }
  }

  /** Of two ways that run side by side, only the busier wears the grass away. */
  private wearTrails(trodden: Town["trodden"]): void {
    const waysAt = new Map(trodden.map(([x, y, ways]) => [this.at(x, y), ways]));
    for (const [x, y, ways] of trodden) {
      const plot = this.at(x, y);
      const busier = (dx: number) => (waysAt.get(this.at(x + dx, y)) ?? 0) + dx / 4 > ways;
      const isLane = (dx: number) =>
        waysAt.has(this.at(x + dx, y)) && !waysAt.has(this.at(x + dx / 2, y));
      const outdone = this.paved && [-2, 2].some((dx) => isLane(dx) && busier(dx));
      plot.clearance = 0;
      if (ways >= WELL_TRODDEN && !plot.quarter && !outdone) plot.land = "trail";
    }
  }

  /** Whatever blocks the way beside a room is its wall, and floor beside it is its doorway. */
  private findWalls(): void {
    // An imported room often takes in its own back wall.
    this.each((plot, x, y) => {
      const exposed = ([dx, dy]: Tile) => {
        const { land, quarter } = this.at(x + dx, y + dy);
        return !quarter?.indoors && (land === "grass" || land === "road");
      };
      if (plot.land === "fitting" && AROUND.slice(0, 4).some(exposed)) plot.land = "wall";
    });
    for (let ring = 0; ring < 2; ring++) {
      const found: [Plot, Quarter][] = [];
      this.each((plot, x, y) => {
        if (plot.quarter || (plot.land !== "hedge" && plot.land !== "floor")) return;
        const beside = AROUND.slice(0, ring ? 4 : 8).map(([dx, dy]) => this.at(x + dx, y + dy));
        const built = beside.filter(
          (other) => other.quarter?.indoors && (ring || other.land !== "wall"),
        );
        // Further out, only corners and the second course of a thick wall count.
        const quarter = built.length > ring ? built[0]?.quarter : undefined;
        if (quarter) found.push([plot, quarter]);
      });
      for (const [plot, quarter] of found) {
        Object.assign(plot, { quarter, land: plot.land === "hedge" ? "wall" : "floor" });
      }
    }
  }

  private measureClearance(): void {
    for (let steps = 0; steps < 8; steps++) {
      this.each((plot, x, y) => {
        if (plot.clearance !== steps) return;
        for (const [dx, dy] of AROUND) {
          const beside = this.plots[y + dy]?.[x + dx];
          if (beside) beside.clearance = Math.min(beside.clearance, steps + 1);
        }
      });
    }
  }
}

export function joined(boxes: Box[]): Box {
  return boxes.reduce((a, b) => ({
    left: Math.min(a.left, b.left),
    top: Math.min(a.top, b.top),
    right: Math.max(a.right, b.right),
    bottom: Math.max(a.bottom, b.bottom),
  }));
}
