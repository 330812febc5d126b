/** Moving about the map by mouse, touch and keyboard. */

import { following } from "../town/attention";
import type { Camera, Point } from "./camera";

const STILL_A_TAP = 6;
const KEY_STEP = 80;
const ARROWS: Record<string, [number, number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export function listen(
  element: HTMLElement,
  camera: Camera,
  tap: (point: Point, target: EventTarget | null) => void,
  hover: (point: Point | undefined) => void,
): void {
  const fingers = new Map<number, Point>();
  let travelled = 0;
  let pressed: EventTarget | null = null;
  const pointOf = ({ clientX, clientY }: MouseEvent): Point => {
    const { left, top } = element.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  };

  element.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    if (!fingers.size) [travelled, pressed] = [0, event.target];
    fingers.set(event.pointerId, pointOf(event));
    element.setPointerCapture(event.pointerId);
  });
  element.addEventListener("pointermove", (event) => {
    const [from, to] = [fingers.get(event.pointerId), pointOf(event)];
    if (event.pointerType === "mouse") hover(from ? undefined : to);
    if (!from) return;
    const other = [...fingers.values()].find((finger) => finger !== from);
    fingers.set(event.pointerId, to);
    travelled += apart(from, to);
    if (other) camera.zoomBy(apart(to, other) / (apart(from, other) || 1), other);
    else if (travelled > STILL_A_TAP) {
      following.value = false;
      camera.pan(from.x - to.x, from.y - to.y);
    }
  });
  element.addEventListener("pointerup", (event) => {
    const last = fingers.delete(event.pointerId) && !fingers.size;
    if (last && travelled <= STILL_A_TAP) tap(pointOf(event), pressed);
  });
  element.addEventListener("pointercancel", (event) => fingers.delete(event.pointerId));
  element.addEventListener("pointerleave", () => hover(undefined));
  element.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      // A pinch on a trackpad arrives as a slight wheel with Ctrl held.
      const rate = event.deltaMode ? 0.05 : event.ctrlKey ? 0.01 : 0.002;
      camera.zoomBy(Math.exp(-Math.max(-0.4, Math.min(0.4, event.deltaY * rate))), pointOf(event));
    },
    { passive: false },
  );
  element.addEventListener("keydown", (event) => {
    const arrow = ARROWS[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (arrow) camera.pan(arrow[0] * KEY_STEP, arrow[1] * KEY_STEP);
    else if (event.key === "+" || event.key === "=") camera.glideTo(camera, camera.aim * 1.5);
    else if (event.key === "-") camera.glideTo(camera, camera.aim / 1.5);
    else if (event.key === "0") camera.showAll();
    else return;
    if (arrow || event.key === "0") following.value = false;
    event.preventDefault();
  });
}

const apart = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);
