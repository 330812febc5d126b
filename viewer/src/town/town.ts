/** The town on show: its map and residents, which never change while the page is open. */

import type { Place, Resident, Room, Seconds, Tile, Town } from "./records";
import { read } from "./server";

export interface Spot {
  path: string;
  place: Place;
  room: Room;
  thing?: string;
  tile: Tile;
}

export let town: Town;
export const spots = new Map<string, Spot>();
export const residents = new Map<string, Resident & { number: number }>();

export async function openTown(): Promise<void> {
  town = await read<Town>("town.json");
  town.residents.forEach((resident, number) => {
    residents.set(resident.name, { ...resident, number });
  });
  for (const place of town.places) {
    for (const room of place.rooms) {
      const path = room.name ? `${place.name}/${room.name}` : place.name;
      const here = { path, place, room, tile: room.tile };
      if (!spots.has(place.name)) spots.set(place.name, here);
      spots.set(path, here);
      for (const { name, tile } of room.things) {
        spots.set(`${path}/${name}`, { path: `${path}/${name}`, place, room, thing: name, tile });
      }
    }
  }
}

export const numberOf = (name: string) => residents.get(name)?.number ?? -1;
export const firstName = (name: string) => residents.get(name)?.first_name ?? name;
export const sayPlace = (path: string) => path.replaceAll("/", " › ");
export const livingHere = (time: Seconds) =>
  town.residents.filter(
    ({ joined, left }) => (joined ?? time) <= time && time < (left ?? Infinity),
  );
export const isReplay = () => town.present.state === "replay";
