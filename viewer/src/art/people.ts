/** Residents. Looks are drawn by lot from the name, and neighbours in the list never dress alike. */

import type { Resident } from "../town/records";
import { residents } from "../town/town";
import {
  Brush,
  chance,
  figure,
  mix,
  nth,
  type Picture,
  pick,
  remembered,
  seedOf,
  shade,
} from "./brush";

export type Facing = "down" | "up" | "left" | "right";

const SKINS = ["#fbdcc2", "#f3c8a2", "#e3b085", "#c98f60", "#b27a50", "#9a6644"];
/** Darkest first: darker skin takes only the first few, or the face would be lost in its hair. */
const HAIRS = ["#2b2230", "#2c2f45", "#4a2e24", "#7a4a2a", "#a8432f", "#d07f2c", "#e6bd5a"];
const TOPS = [
  ...["#e0584b", "#3f86c9", "#f0b93f", "#47a46e", "#9467c4", "#ef8b3c", "#2fa8a8"],
  ...["#ea7fa8", "#f4ecdc", "#54609e", "#a5bd4a", "#a8435c", "#86c3e8"],
];
const LEGS = ["#46527a", "#6b4f3c", "#3f4450", "#7d7f5a"];
const SHORT = ["crop", "curls", "cap", "parted", "hat"] as const;
const LONG = ["long", "bun", "bob", "curls", "plaits"] as const;

interface Looks {
  skin: string;
  hair: string;
  cut: (typeof SHORT)[number] | (typeof LONG)[number];
  top: string;
  legs: string;
  pattern: string;
  beard: boolean;
  glasses: boolean;
}

type Described = Pick<Resident, "name" | "age" | "persona" | "goal">;

function looksOf({ name, age, persona, goal }: Described, number: number): Looks {
  const luck = (salt: number) => chance(seedOf(name), 0, salt);
  const about = `${persona} ${goal}`;
  const count = (pattern: RegExp) => about.match(pattern)?.length ?? 0;
  const lean = count(/\b(she|her|woman|girl)\b/gi) - count(/\b(he|his|man|boy)\b/gi);
  return {
    skin: pick(SKINS, luck(1)),
    hair:
      (age ?? 0) >= 60
        ? pick(["#d9d6d2", "#aeb0b5"], luck(2))
        : pick(HAIRS.slice(0, luck(1) < 0.5 ? 7 : 3), luck(2)),
    cut: nth(lean > 0 ? LONG : lean < 0 ? SHORT : [...SHORT, "bob", "bun"], number),
    top: nth(TOPS, number),
    legs: pick(LEGS, luck(3)),
    pattern: pick(["plain", "stripes", "apron", "scarf"], luck(4)),
    beard: lean < 0 && (age ?? 0) > 25 && luck(5) < 0.4,
    glasses: luck(6) < 0.15,
  };
}

const looks = remembered((name: string): Looks => {
  const resident = residents.get(name);
  if (resident) return looksOf(resident, resident.number);
  // A player is dressed for the road.
  const stranger = looksOf({ name, age: null, persona: "", goal: "" }, seedOf(name));
  return { ...stranger, cut: "hat", pattern: "scarf", glasses: false };
});

export const colourOf = (name: string) => looks(name).top;

/** `stride` is 0 when standing, and 1 or 2 for the foot that is forward. */
export const person = remembered((name: string, facing: Facing, stride: number): Picture => {
  const draw = (brush: Brush) => {
    if (facing === "left") brush.context.scale(-1, 1);
    const side = facing === "left" || facing === "right";
    body(brush, looks(name), side, facing === "up", stride);
    brush.context.translate(0, stride ? -1 : 0);
    head(brush, looks(name), side ? "side" : facing === "up" ? "back" : "face");
  };
  return figure(20, 32, draw, 6);
});

/** A head, to lie on a pillow. */
export const sleeper = remembered((name: string) =>
  figure(20, 32, (brush) => head(brush, looks(name), "asleep")),
);

export const portrait = remembered((name: string): string => {
  const brush = new Brush(20, 20);
  brush.stamp(person(name, "down", 0), 0, -3);
  return brush.picture.toDataURL();
});

function body(brush: Brush, look: Looks, side: boolean, back: boolean, stride: number): void {
  const half = side ? 3 : 4;
  [1, 2].forEach((leg) => {
    const x = side ? (stride ? (leg === stride ? 1 : -4) : leg * 2 - 5) : leg * 4 - 7;
    const lift = !side && leg === stride ? 1 : 0;
    brush.rect(x, -5, side ? 3 : 2, 4 - lift, look.legs);
    brush.rect(x, -1 - lift, side ? 3 : 2, 1, "#4a3630");
  });
  brush.rect(-half, -11, 2 * half, 7, look.top);
  brush.rect(-half, -5, 2 * half, 1, shade(look.top, -0.2));
  if (look.pattern === "stripes") {
    for (const y of [-9, -7]) brush.rect(-half, y, 2 * half, 1, shade(look.top, 0.6));
  }
  if (look.pattern === "apron" && !back) brush.rect(side ? 1 : -2, -9, side ? 2 : 4, 5, "#fbf7ee");
  if (look.pattern === "scarf") brush.rect(-half, -11, 2 * half, 2, shade(look.top, 0.55));
  const swing = stride ? 2 * stride - 3 : 0;
  for (const [x, y] of side
    ? [[swing * 2 - 1, 0] as const]
    : ([
        [-5, swing],
        [4, -swing],
      ] as const)) {
    brush.rect(x, -10, side ? 2 : 1, 3 + y, shade(look.top, -0.15));
    brush.rect(x, -7 + y, side ? 2 : 1, 2, look.skin);
  }
}

function head(brush: Brush, look: Looks, view: "face" | "side" | "back" | "asleep"): void {
  const { skin, hair, cut } = look;
  const side = view === "side";
  brush.rect(-5, -19, 10, 7, skin);
  brush.rect(-4, -12, 8, 1, skin);
  if (look.beard) brush.rect(side ? -1 : -4, -12, side ? 6 : 8, 2, hair);
  for (const x of side ? [2] : [-3, 2]) {
    if (look.glasses && view !== "asleep") {
      brush.rect(x < 0 ? -5 : 0, -15, 5, 1, "#6a5560");
      brush.rect(x - 1, -16, 3, 3, "#cfeaf5");
    }
    if (view === "asleep") brush.rect(x < 0 ? x : x - 1, -14, 2, 1, "#3a2c38");
    else brush.rect(x, -15, 1, 2, "#1f1826");
    if (!look.beard) brush.rect(x < 0 ? x - 1 : x + 1, -13, 1, 1, mix(skin, "#f06a6a", 0.45));
  }
  if (view === "face") brush.rect(-1, -13, 2, 1, mix(skin, "#a8323c", 0.55));
  const fall = { long: 11, bob: 7, plaits: 10, curls: 5 }[cut as string] ?? 3;
  brush.rect(-4, -22, 8, 1, hair);
  brush.rect(-5, -21, 10, cut === "crop" ? 3 : 4, hair);
  if (view === "back") brush.rect(-5, -19, 10, Math.max(6, cut === "plaits" ? 6 : fall), hair);
  if (side) brush.rect(-5, -19, 4, Math.max(5, fall), hair);
  for (const x of side ? [-6] : fall > 3 ? [-6, 4] : [-5, 4]) {
    brush.rect(x, -19, fall > 3 ? 2 : 1, fall, hair);
  }
  if (cut === "curls") brush.oval(0, -20, 7, 4, hair);
  if (cut === "bun") brush.oval(side ? -3 : 0, -23, 3, 2, hair);
  if (cut === "parted" && view !== "back") brush.rect(1, -18, 3, 1, skin);
  brush.rect(-3, -21, 3, 1, shade(hair, 0.3));
  if (view === "asleep" || (cut !== "cap" && cut !== "hat")) return;
  const felt = cut === "hat" ? "#e3c27c" : shade(look.top, -0.25);
  brush.slab(-5, -23, 10, 5, felt);
  if (cut === "hat") brush.rect(-7, -19, 14, 2, felt);
  else if (view !== "back") brush.rect(side ? 0 : -5, -18, side ? 7 : 10, 1, shade(felt, -0.3));
}
