/** The map: time moves on, people take their places, the camera turns, and the easel draws. */

import { effect, signal } from "@preact/signals";
import { Brush, TILE } from "../art/brush";
import { type Box, joined, Survey } from "../art/survey";
import { destination, following, selected } from "../town/attention";
import { advance, jumps, playing, speed } from "../town/playback";
import type { Place } from "../town/records";
import { arrivals, type Scene } from "../town/scenes";
import { addressOf, toIso } from "../town/server";
import { spots, town } from "../town/town";
import { Camera, type Point } from "./camera";
import { Crowd } from "./crowd";
import { Easel } from "./easel";
import { listen } from "./gestures";
import { everyFrame } from "./pacing";
import { choose } from "./picking";
import { type Art, Scenery } from "./scenery";

const BEAT_MS = 130;
const CLOSE_UP = 2 * TILE;
/** Even close up, a small screen shows this many tiles. */
const FEWEST_TILES = 16;
const LEGIBLE = 6.5;
const CALM = matchMedia("(prefers-reduced-motion: reduce)");

export const roofsOff = signal(false);

export async function openStage(element: HTMLElement): Promise<Camera> {
  const survey = new Survey(town);
  const scenery = new Scenery(
    survey,
    town.art_tile_size ? await ownArt(town.art_tile_size) : undefined,
  );
  const [camera, crowd] = [new Camera(limitsOf(survey)), new Crowd(survey)];
  const easel = new Easel(camera, survey, scenery);
  await easel.setUp(element);
  const measure = () => {
    camera.width = element.clientWidth || 1;
    camera.height = element.clientHeight || 1;
  };
  measure();
  camera.showAll();
  camera.glide(Infinity);

  let hovered: Place | undefined;
  let [followed, pose] = ["", ""];
  const closeUp = (point: Point) =>
    camera.glideTo(point, Math.max(camera.aim, Math.min(CLOSE_UP, camera.width / FEWEST_TILES)));
  const peeking = (place: Place) =>
    roofsOff.value || place === hovered || place === spots.get(selected.value.path ?? "")?.place;

  function aim(scene: Scene): void {
    const leader = following.value ? crowd.figures.get(selected.value.resident ?? "") : undefined;
    if (leader && leader.name !== followed) closeUp(leader);
    else if (leader) camera.glideTo(leader);
    else if (!pose && camera.zoom < LEGIBLE) {
      // On a small screen the whole town is a blur, so begin where somebody is.
      const away = ({ x, y }: Point) => Math.hypot(x - camera.x, y - camera.y);
      const figures = [...crowd.figures.values()].sort((a, b) => away(a) - away(b));
      const talking = crowd.figures.get(scene.speech[0]?.speaker ?? "");
      camera.glideTo(talking ?? figures.find(({ abed }) => !abed) ?? figures[0] ?? camera, TILE);
    }
    followed = leader?.name ?? "";
  }

  const wake = everyFrame((passed) => {
    const moment = advance(passed);
    if (!moment) return "still";
    const [scene, elapsed] = [moment.shown, moment.jumped ? Infinity : passed];
    crowd.arrange(scene, elapsed, playing.value ? speed.value : 0);
    aim(scene);
    // The first step after a rest must not be a leap.
    camera.glide(pose && !CALM.matches ? Math.min(passed, 0.06) : Infinity);
    const beat = CALM.matches ? 0 : Math.floor(performance.now() / BEAT_MS);
    const figures = [...crowd.figures.values()];
    const changed = easel.draw({ scene, figures, peeking, elapsed, beat });
    element.dataset.time = toIso(scene.time);
    const turning = pose !== camera.pose;
    pose = camera.pose;
    return turning ? "full" : changed ? "walking" : "still";
  });

  listen(
    element,
    camera,
    (point, target) => choose(camera.toMap(point), target, crowd, scenery),
    (point) => (hovered = point && scenery.siteAt(camera.toMap(point))?.place),
  );
  for (const input of ["pointermove", "wheel", "keydown", "click"]) addEventListener(input, wake);
  new ResizeObserver(() => {
    measure();
    wake();
  }).observe(element);
  for (const cause of [jumps, arrivals, selected]) cause.subscribe(wake);
  effect(() => {
    const tile = spots.get(destination.value?.path ?? "")?.tile;
    if (tile) closeUp({ x: tile[0], y: tile[1] - 2 });
  });
  return camera;
}

/** The part of the map that has rooms, with a margin for the streets and the sea. */
function limitsOf(survey: Survey): Box {
  if (town.art_tile_size) return { left: 0, top: 0, right: survey.width, bottom: survey.height };
  const { left, top, right, bottom } = joined(survey.quarters.map(({ box }) => box));
  const foot = survey.coastal ? survey.height + 9 : bottom + 6;
  return { left: left - 8, top: top - 8, right: right + 9, bottom: foot };
}

async function ownArt(tileSize: number): Promise<Art> {
  const image = Object.assign(new Image(), { src: addressOf("art.png").href });
  await image.decode();
  const brush = new Brush(image.width, image.height);
  brush.context.drawImage(image, 0, 0);
  return { picture: brush.picture, width: image.width / tileSize, height: image.height / tileSize };
}
