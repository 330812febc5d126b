/** The words over the map. They are HTML, so they are sharp at any zoom and are only ever text. */

import { emojiOf, emojiOfState } from "../art/emoji";
import { directionOf } from "../town/direction";
import type { Scene } from "../town/scenes";
import { firstName, spots } from "../town/town";
import type { Camera, Point } from "./camera";
import { stature } from "./cast";
import type { Figure } from "./crowd";
import type { Site } from "./scenery";

const NAMES_FROM_ZOOM = 13;
const CLOSE = 22;
const TOUCHING = 4;
const MOST_TAGS = 150;
/** The top corners of the map lie under the clock and the search. */
const CORNER = { width: 215, height: 60 };

interface Caption {
  element: HTMLElement;
  content: string;
  width: number;
  height: number;
}

interface Wording {
  key: string;
  className: string;
  lead: string;
  text: string;
  data: { resident: string } | { path: string };
}

export class Captions {
  readonly layer = Object.assign(document.createElement("div"), { className: "captions" });
  private readonly captions = new Map<string, Caption>();
  private shown = new Set<string>();
  private taken: DOMRect[] = [];

  constructor() {
    // Sizes that were measured in the stand-in font no longer hold.
    document.fonts.addEventListener("loadingdone", () => {
      for (const caption of this.captions.values()) caption.content = "";
    });
  }

  /** The most wanted are placed first, and whatever would cover them is shortened or left out. */
  show(camera: Camera, scene: Scene, figures: Figure[], sites: Site[], chosen?: string): void {
    this.shown = new Set();
    this.taken = [0, camera.width - CORNER.width].map((x) => DOMRect.fromRect({ x, ...CORNER }));
    const overhead = ({ x, y, abed }: Figure) =>
      camera.toScreen({ x, y: y + 0.25 - (abed ? 1.35 : 1.55 * stature(camera.zoom)) });
    const isChosen = (figure: Figure) =>
      Number(!!chosen && (figure.name === chosen || figure.action?.partner === chosen));
    const cast = figures.toSorted((a, b) => isChosen(b) - isChosen(a)).slice(0, MOST_TAGS);
    const speaking = new Set<string>();
    for (const figure of cast) {
      const { name } = figure;
      const line = scene.speech.find(({ speaker }) => speaker === name);
      if (!line || !camera.sees(figure, 0)) continue;
      const words = { key: `says ${name}`, lead: firstName(name), text: line.text };
      const bubble = { ...words, className: "bubble", data: { resident: name } };
      const { x, y } = overhead(figure);
      const feet = camera.toScreen({ x: figure.x, y: figure.y + 0.4 }).y;
      const fits =
        this.put(bubble, { x, y: y - 6 }, camera.width) ||
        ((camera.zoom >= CLOSE || y < 3 * CORNER.height) &&
          this.put(bubble, { x, y: feet + 6 }, camera.width, true));
      if (!fits) continue;
      speaking.add(name);
      if (figure.action?.partner) speaking.add(figure.action.partner);
    }
    for (const [path, state] of scene.states) {
      const [x, y] = spots.get(path)?.tile ?? [NaN, NaN];
      if (!camera.sees({ x, y })) continue;
      const words = { key: `state ${path}`, lead: emojiOfState(state), text: state };
      const above = camera.toScreen({ x: x + 0.5, y: y - 1.4 * stature(camera.zoom) });
      this.put({ ...words, className: "tag alarm", data: { path } }, above);
    }
    for (const figure of cast.filter(({ name }) => !speaking.has(name))) {
      const { name, action } = figure;
      const className =
        name === chosen ? "tag chosen" : camera.zoom < NAMES_FROM_ZOOM ? "tag far" : "tag";
      const tag = {
        key: `tag ${name}`,
        className,
        lead: emojiOf(action),
        data: { resident: name },
      };
      const alone = cast.every(
        (o) =>
          o === figure ||
          Math.abs(o.y - figure.y) > 0.9 ||
          Math.abs(o.x - figure.x) * camera.zoom > 62,
      );
      const named = name === chosen || (alone && camera.zoom >= NAMES_FROM_ZOOM);
      this.put({ ...tag, text: named ? firstName(name) : "" }, overhead(figure));
    }
    for (const { place, box } of sites) {
      const top = { x: (box.left + box.right + 1) / 2, y: box.top - (place.outdoor ? 0.7 : 1.3) };
      if (!camera.sees(top, 6) || (place.private && camera.zoom < 7)) continue;
      const closed = scene.closed.get(place.name);
      const className = closed ? "sign closed" : place.private ? "sign home" : "sign";
      const words = { key: `sign ${place.name}`, lead: closed ?? "", text: place.name };
      this.put({ ...words, className, data: { path: place.name } }, camera.toScreen(top));
    }
    for (const [key, { element }] of this.captions) {
      if (!this.shown.has(key)) element.hidden = true;
    }
  }

  /** Standing on `point`, or `hanging` from it. Given the map's width, it slides to stay `within`. */
  private put(wording: Wording, point: Point, within = 0, hanging = false): boolean {
    const caption = this.worded(wording);
    const { element, width, height } = caption;
    let left = point.x - width / 2;
    if (within) left = Math.max(4, Math.min(within - width - 4, left));
    const box = new DOMRect(
      Math.round(left),
      Math.round(point.y - (hanging ? 0 : height)),
      width,
      height,
    );
    if ((within && box.top < 0) || this.taken.some((other) => overlap(box, other))) return false;
    this.taken.push(box);
    this.shown.add(wording.key);
    element.hidden = false;
    element.classList.toggle("hanging", hanging);
    element.style.translate = `${box.x}px ${box.y}px`;
    if (within) element.style.setProperty("--tail", `${Math.round(point.x - left)}px`);
    return true;
  }

  private worded({ key, className, lead, text, data }: Wording): Caption {
    const content = JSON.stringify([className, lead, text]);
    const known = this.captions.get(key);
    if (known?.content === content) return known;
    const element = known?.element ?? this.layer.appendChild(document.createElement("div"));
    const part = (tag: string, textContent: string) =>
      textContent
        ? [
            Object.assign(document.createElement(tag), {
              textContent,
              dir: directionOf(textContent),
            }),
          ]
        : [];
    Object.assign(element, { className, hidden: false });
    Object.assign(element.dataset, data);
    element.replaceChildren(...part("b", lead), ...part("span", text));
    const caption = { element, content, width: element.offsetWidth, height: element.offsetHeight };
    this.captions.set(key, caption);
    return caption;
  }
}

const overlap = (a: DOMRect, b: DOMRect) =>
  Math.min(a.right - b.left, b.right - a.left, a.bottom - b.top, b.bottom - a.top) > TOUCHING;
