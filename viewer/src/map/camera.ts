/** Which part of the map is in view. Positions are in tiles, and `zoom` is pixels to a tile. */

import type { Box } from "../art/survey";

export interface Point {
  x: number;
  y: number;
}

const CLOSEST = 72;
/** Any more would need more of the map painted than a small machine can hold. */
const MOST_TILES_ACROSS = 280;

export class Camera implements Point {
  x = 0;
  y = 0;
  zoom = 16;
  width = 1;
  height = 1;
  private goal?: Point & { zoom: number };

  constructor(private readonly town: Box) {}

  get pose(): string {
    return [this.x, this.y, this.zoom, this.width, this.height].join();
  }

  get view(): Box {
    const [from, to] = [this.toMap({ x: 0, y: 0 }), this.toMap({ x: this.width, y: this.height })];
    return { left: from.x, top: from.y, right: to.x, bottom: to.y };
  }

  /** The zoom at which the whole town fits. */
  get overview(): number {
    const { left, top, right, bottom } = this.town;
    return Math.min(this.width / (right - left), this.height / (bottom - top), CLOSEST / 2);
  }

  toScreen({ x, y }: Point): Point {
    return {
      x: (x - this.x) * this.zoom + this.width / 2,
      y: (y - this.y) * this.zoom + this.height / 2,
    };
  }

  toMap({ x, y }: Point): Point {
    return {
      x: (x - this.width / 2) / this.zoom + this.x,
      y: (y - this.height / 2) / this.zoom + this.y,
    };
  }

  sees({ x, y }: Point, margin = 2): boolean {
    return (
      Math.abs(x - this.x) < this.width / this.zoom / 2 + margin &&
      Math.abs(y - this.y) < this.height / this.zoom / 2 + margin
    );
  }

  pan(dx: number, dy: number): void {
    this.goal = undefined;
    this.set(this.x + dx / this.zoom, this.y + dy / this.zoom, this.zoom);
  }

  /** The part of the map under `fixed`, a point on the screen, stays there. */
  zoomBy(factor: number, fixed: Point): void {
    const before = this.toMap(fixed);
    this.set(this.x, this.y, this.zoom * factor);
    const after = this.toScreen(before);
    this.pan(after.x - fixed.x, after.y - fixed.y);
  }

  glideTo({ x, y }: Point, zoom = this.aim): void {
    this.goal = { x, y, zoom: this.allowed(zoom) };
  }

  /** The zoom that it has, or is on its way to. */
  get aim(): number {
    return this.goal?.zoom ?? this.zoom;
  }

  showAll(): void {
    const { left, top, right, bottom } = this.town;
    this.glideTo({ x: (left + right) / 2, y: (top + bottom) / 2 }, this.overview);
  }

  glide(elapsed: number): void {
    if (!this.goal) return;
    const { x, y, zoom } = this.goal;
    const near = Math.hypot(x - this.x, y - this.y, zoom - this.zoom) < 0.03;
    const share = near ? 1 : 1 - Math.exp(-9 * elapsed);
    const eased = (from: number, to: number) => (share === 1 ? to : from + (to - from) * share);
    this.set(eased(this.x, x), eased(this.y, y), eased(this.zoom, zoom));
    if (share === 1) this.goal = undefined;
  }

  private set(x: number, y: number, zoom: number): void {
    const { left, top, right, bottom } = this.town;
    this.zoom = this.allowed(zoom);
    this.x = Math.max(left, Math.min(right, x));
    this.y = Math.max(top, Math.min(bottom, y));
  }

  private allowed(zoom: number): number {
    const widest = Math.max(this.width, this.height) / MOST_TILES_ACROSS;
    return Math.min(CLOSEST, Math.max(zoom, widest, this.overview * 0.8));
  }
}
