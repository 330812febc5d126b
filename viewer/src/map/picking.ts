/** What a tap on the map means: a caption, else a person, else a thing, else a place. */

import { inCharacter, me, setOut } from "../play/player";
import { selectNothing, selectResident, selectSpot } from "../town/attention";
import { spots } from "../town/town";
import type { Point } from "./camera";
import type { Crowd } from "./crowd";
import type { Scenery } from "./scenery";

export function choose(point: Point, target: EventTarget | null, crowd: Crowd, scenery: Scenery) {
  const caption = target instanceof Element ? target.closest<HTMLElement>(".captions > *") : null;
  const nearest = <T extends Point>(candidates: T[], lift: number) => {
    const away = ({ x, y }: T) => Math.hypot(x - point.x, y - lift - point.y);
    return candidates.filter((one) => away(one) < 1).sort((a, b) => away(a) - away(b))[0];
  };
  const things = [...spots.values()]
    .filter((spot) => spot.thing)
    .map(({ path, tile }) => ({ path, x: tile[0] + 0.5, y: tile[1] + 0.5 }));
  const resident = caption
    ? caption.dataset.resident
    : nearest([...crowd.figures.values()], 0.5)?.name;
  const path =
    caption?.dataset.path ?? nearest(things, 0.3)?.path ?? scenery.siteAt(point)?.place.name;
  if (inCharacter.value) approach(resident, path, crowd);
  else if (resident) selectResident(resident);
  else if (path) selectSpot(path, false);
  else selectNothing();
}

/** A player turns to someone who is here, and walks to anyone or anything that is not. */
function approach(name: string | undefined, path: string | undefined, crowd: Crowd): void {
  if (name && name === me.value) {
    selectResident(name);
    return;
  }
  const place = spots.get(crowd.figures.get(name ?? "")?.action?.spot ?? path ?? "")?.place.name;
  if (place) void setOut(place, name);
}
