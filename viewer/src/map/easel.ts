/** Draws a scene with PixiJS on a plain canvas, which needs no GPU. */

import "pixi.js/unsafe-eval";
import { CanvasRenderer, Container } from "pixi.js";
import { TILE } from "../art/brush";
import type { Survey } from "../art/survey";
import { selected } from "../town/attention";
import type { Place, Room } from "../town/records";
import type { Scene } from "../town/scenes";
import { spots } from "../town/town";
import type { Camera } from "./camera";
import { Captions } from "./captions";
import { Cast } from "./cast";
import type { Figure } from "./crowd";
import { Light, skyAt } from "./light";
import type { Scenery } from "./scenery";

export interface Sitting {
  scene: Scene;
  figures: Figure[];
  /** Whether a place's roof is wanted off even if nothing is going on under it. */
  peeking: (place: Place) => boolean;
  /** Real seconds since the last sitting, and infinite after a jump in time. */
  elapsed: number;
  /** Counts the steps of any animation. */
  beat: number;
}

export class Easel {
  private readonly renderer = new CanvasRenderer();
  private readonly cast = new Cast();
  private readonly light = new Light();
  private readonly captions = new Captions();
  private readonly world = new Container();
  private readonly root = new Container();
  private likeness = "";

  constructor(
    private readonly camera: Camera,
    private readonly survey: Survey,
    private readonly scenery: Scenery,
  ) {
    this.world.addChild(scenery.ground, scenery.roofs, this.cast.layer);
    this.root.addChild(this.world, this.light.sprite);
  }

  async setUp(element: HTMLElement): Promise<void> {
    await this.renderer.init({
      autoDensity: true,
      background: "#3d5a45",
      skipExtensionImports: true,
    });
    element.append(this.renderer.canvas, this.captions.layer);
  }

  /** Says whether anything had changed. If nothing had, nothing is drawn. */
  draw({ scene, figures, peeking, elapsed, beat }: Sitting): boolean {
    const { camera, scenery, renderer } = this;
    const resolution = Math.min(2, devicePixelRatio);
    const sharp = camera.zoom * resolution >= 1.45 * TILE;
    const [open, lit] = [new Set<Place | undefined>(), new Set<Room>()];
    for (const { x, y, action } of figures) {
      const { quarter } = this.survey.at(Math.floor(x), Math.floor(y));
      open.add(quarter?.place);
      if (quarter?.indoors && action && !["sleep", "frozen"].includes(action.manner))
        lit.add(quarter.room);
    }
    const troubled = [...scene.states.keys()].flatMap((path) => spots.get(path) ?? []);
    for (const { place } of troubled) open.add(place);
    const isOpen = (place: Place) => open.has(place) || peeking(place);
    const fading = scenery.showRoofs(camera, sharp, isOpen, elapsed);

    const [sky, seen] = [skyAt(scene.time), figures.filter((figure) => camera.sees(figure))];
    const flickering = troubled.some(({ tile: [x, y] }) => camera.sees({ x, y }));
    const likeness = JSON.stringify([
      [camera.pose, resolution, sky, selected.value, flickering && beat, document.fonts.status],
      [scene.speech, [...scene.states], [...scene.closed]],
      seen.map(({ x, y, facing, moving, action }) => [x, y, facing, moving, action?.id]),
    ]);
    if (likeness === this.likeness && !fading) return false;
    this.likeness = likeness;

    const { width, height } = renderer.screen;
    if (
      Math.hypot(width - camera.width, height - camera.height) >= 1 ||
      renderer.resolution !== resolution
    ) {
      renderer.resize(camera.width, camera.height, resolution);
    }
    const origin = camera.toScreen({ x: 0, y: 0 });
    this.world.position.set(Math.round(origin.x), Math.round(origin.y));
    this.world.scale.set(camera.zoom / TILE);
    scenery.showGround(camera, sharp);
    scenery.dim(scene.closed);
    this.cast.show(camera, sharp, seen, scene.states, beat);
    this.light.show(camera, sky, lit, scenery.lamps, scene.states);
    renderer.render(this.root);
    this.captions.show(camera, scene, seen, scenery.sites, selected.value.resident);
    return true;
  }
}
