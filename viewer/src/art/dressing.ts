/** Where the furniture, lamps, ponds and trees go. Only a map's own things mean anything. */

import type { Tile } from "../town/records";
import { chance, drift, nth, type Picture, seedOf } from "./brush";
import { furniture } from "./furniture";
import * as nature from "./nature";
import { AROUND, type Plot, type Quarter, type Survey } from "./survey";
import { POND_REACH } from "./water";

export class Dressing {
  readonly lamps: Tile[] = [];
  readonly ponds: Tile[] = [];
  private readonly allotments: Tile[] = [];
  private readonly placed = new Map<Plot, Picture>();

  constructor(private readonly survey: Survey) {
    for (const quarter of survey.quarters) this.furnish(quarter);
    survey.each((plot, x, y) => {
      if (plot.land === "grass" && plot.clearance) this.landscape(plot, x, y);
    });
  }

  /** What stands on a tile, if anything. */
  at(x: number, y: number): Picture | undefined {
    const plot = this.survey.at(x, y);
    const [placed, luck] = [this.placed.get(plot), chance(x, y, 2)];
    if (placed) return placed;
    if (plot.land === "hedge") return nature.bush(luck < 0.12 ? 4 + ((x + y) & 3) : 2);
    if (plot.land === "coast") {
      const moored = x % 9 === 0 && y === this.survey.height + 7 + (Math.abs(x) % 4) && luck < 0.45;
      return moored ? nature.sailboat(Math.floor(luck * 60) % 3) : undefined;
    }
    return plot.land === "grass" && plot.clearance ? wild(plot, x, y, luck) : undefined;
  }

  private put(x: number, y: number, picture: Picture): void {
    const plot = this.survey.at(x, y);
    plot.taken = true;
    this.placed.set(plot, picture);
  }

  private furnish(quarter: Quarter): void {
    const { room, box, inside, place } = quarter;
    const tone = Math.abs(seedOf(place.name));
    for (const { name, tile } of room.things)
      this.put(...tile, furniture(name, (tone + tile[0]) % 6));
    const isFree = (x: number, y: number) =>
      this.survey.at(x, y).land === "floor" &&
      this.survey.at(x, y).quarter === quarter &&
      Math.abs(x - room.tile[0]) > 1 &&
      AROUND.every(([dx, dy]) => !this.survey.at(x + dx, y + dy).taken) &&
      [-1, 0, 1].every((dx) => !this.isDoorway(x + dx, y - 1) && !this.isDoorway(x + dx, y + 1));
    const add = (names: string[], x: number, y: number, n: number) => {
      if (names.length && isFree(x, y)) this.put(x, y, furniture(nth(names, n), (tone + n) % 6));
    };
    const roomy = box.bottom - box.top >= 3 && box.right - box.left >= 6;
    for (let n = 0; roomy && 3 * n + 3 < (box.right - box.left) / 2 + 1; n++) {
      const y = box.bottom - (box.bottom - box.top > 3 ? 1 : 0);
      add(inside.filling, box.left + 1 + 3 * n, y, n);
      add(inside.filling, box.right - 1 - 3 * n, y, n + 1);
    }
    for (let x = box.left + 1; x < box.right && roomy; x++) {
      if (this.survey.at(x, box.top - 1).land === "wall") add(inside.lining, x, box.top, x >> 1);
    }
    for (const x of roomy && quarter.indoors && !place.private ? [box.left, box.right] : []) {
      add(["plant"], x, box.top, 0);
    }
    if (!place.outdoor) return;
    if (roomy && !room.things.length && inside.flooring !== "deck") {
      add(["fountain"], room.tile[0] + 2, box.top + 1, 0);
      add(["tree"], box.left + 1, box.top + 1, 0);
    }
    for (let x = box.left; x <= box.right; x++) {
      for (const y of [box.top - 1, box.bottom + 1]) {
        const { land, clearance } = this.survey.at(x, y);
        if (land === "grass" && clearance && inside.flooring === "lawn")
          this.put(x, y, nature.fence(true));
      }
    }
    if (inside.flooring === "deck")
      this.flood(box.left - 1, box.top - 3, box.right + 1, box.bottom - 1);
  }

  private isDoorway(x: number, y: number): boolean {
    const isWall = (dx: number) => this.survey.at(x + dx, y).land === "wall";
    return !isWall(0) && isWall(-1) && isWall(1);
  }

  private landscape(plot: Plot, x: number, y: number): void {
    const [north, luck] = [this.survey.at(x, y - 1), chance(x, y, 6)];
    const kerb =
      ["road", "trail"].includes(north.land) && this.survey.at(x + 1, y - 1).land === north.land;
    if (plot.taken) return;
    if (kerb && x % 10 === 5 && this.survey.at(x, y + 1).land === "grass") {
      this.put(x, y, nature.streetLamp());
      this.lamps.push([x, y]);
    } else if (north.land === "wall" && luck < 0.7) {
      this.put(x, y, luck < 0.12 ? nature.bush(4 + (x & 3)) : nature.flowers((x >> 2) & 3));
    } else if (plot.clearance >= 5 && this.isSecluded(x, y, this.ponds) && luck < 0.1) {
      this.ponds.push([x, y]);
      this.settle(x, y, POND_REACH.across, POND_REACH.down);
    } else if (plot.clearance === 3 && this.isSecluded(x, y, this.allotments) && luck > 0.97) {
      this.allotments.push([x, y]);
      for (const [dx, dy] of [[0, 0] as const, ...AROUND]) {
        this.put(x + dx, y + dy, nature.crop((x + y + dy + 3) % 3));
      }
      this.settle(x, y, 2, 2);
    }
  }

  /** Well inside the map, and far from `others`. */
  private isSecluded(x: number, y: number, others: Tile[]): boolean {
    const inside = Math.min(x, y, this.survey.width - x, this.survey.height - y) > 6;
    return inside && others.every(([ox, oy]) => Math.hypot(x - ox, y - oy) > 50);
  }

  private flood(left: number, top: number, right: number, bottom: number): void {
    for (let y = top; y <= bottom; y++) {
      for (let x = left; x <= right; x++) {
        const plot = this.survey.at(x, y);
        if (plot.quarter || (plot.land !== "grass" && plot.land !== "trail")) continue;
        plot.land = plot.clearance ? "water" : "bridge";
      }
    }
  }

  /** Keep whatever grows wild off this ground, and trees from in front of it. */
  private settle(x: number, y: number, across: number, down: number): void {
    for (let dy = -down; dy <= down + 2; dy++) {
      for (let dx = -across; dx <= across; dx++) {
        const plot = this.survey.at(x + dx, y + dy);
        plot.clearance = Math.min(plot.clearance, dy > down ? 1 : 0);
      }
    }
  }
}

function wild({ clearance }: Plot, x: number, y: number, luck: number): Picture | undefined {
  const wooded =
    clearance < 2 ? 0 : Math.min(0.95, 0.11 * clearance + drift(x, y, 6, 5) * 0.7 - 0.2);
  // Trees keep to a staggered grid, so that none hides another.
  if (y % 2 === 0 && (x + y / 2) % 2 === 0 && luck < wooded) {
    const sort = chance(x, y, 7);
    if (clearance > 3 && drift(x, y, 9, 11) > 0.52) return nature.fir(sort < 0.5);
    return nature.tree(
      sort < 0.9 ? Math.floor(sort * 40) % 4 : sort < 0.96 ? 4 : 5,
      luck < wooded / 2,
    );
  }
  if (luck > 0.975) return nature.bush(Math.floor(8 * chance(x, y, 7)));
  return luck > 0.97 ? nature.rock() : undefined;
}
