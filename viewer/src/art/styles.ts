/** How a place or a room looks, judged from the ordinary words in its name and description. */

import type { Place, Room } from "../town/records";
import { chance, nth, seedOf } from "./brush";

export interface Outside {
  wall: string;
  bond: "brick" | "boards" | "timber";
  roof: string;
  trim: string;
}

export type Flooring = "planks" | "tiles" | "carpet" | "flags" | "lawn" | "deck";

export interface Inside {
  flooring: Flooring;
  floor: string;
  paper: string;
  rug: string;
  /** The furniture that fills its spare floor, and that lines its back wall. */
  filling: string[];
  lining: string[];
}

const OUTSIDES: Outside[] = [
  { wall: "#f4e6c8", bond: "timber", roof: "#cf6a4c", trim: "#3f8f86" },
  { wall: "#c9785c", bond: "brick", roof: "#5f7594", trim: "#3d7a58" },
  { wall: "#f1d48e", bond: "boards", roof: "#b0574f", trim: "#c8503f" },
  { wall: "#f6efe0", bond: "boards", roof: "#4f9189", trim: "#d9913a" },
  { wall: "#d9cdb8", bond: "brick", roof: "#d8964e", trim: "#46679e" },
  { wall: "#a9cbd8", bond: "boards", roof: "#7a6a8f", trim: "#c8503f" },
  { wall: "#f0c4b4", bond: "timber", roof: "#96644c", trim: "#46679e" },
];
const PAPERS = ["#f3e2bd", "#cfe0c3", "#f0cfc2", "#c9dbe6", "#e6d6ea", "#f5ecd9"];
const RUGS = ["#c4584a", "#4f7fa8", "#5c9670", "#d19a45", "#8e6aa3", "#3f8f8c"];
const WOODS = ["#dcae74", "#d09f6a", "#e3bd88"];

export const BY_THE_SEA = /\b(quay|harbou?r|docks?|pier|wharf|jetty|marina|beach|sea)\b/i;
const GREEN = /\b(garden|yard|lawn|park)\b/i;
const PAVED = /\b(square|plaza|market|courtyard)\b/i;

const OUTDOOR_WORK: [RegExp, string[]][] = [
  [/\b(plough|plow|harvest|sheep|pasture)/i, ["sheaf", "sheep"]],
  [/\b(quarry|mine\b|mining|digging (for )?(iron|ore|stone|coal))/i, ["rubble"]],
  [/\b(woods?|forest|charcoal)\b/i, ["tree", "timber"]],
];

const TRADES: [RegExp, Partial<Inside>][] = [
  [/\b(pub|bar|inn|tavern)\b/i, { floor: "#b98557", filling: ["table"], lining: ["barrel"] }],
  [/caf[eé]|coffee|\btea\b|restaurant|diner/i, { filling: ["table"], lining: ["plant", "lamp"] }],
  [
    /baker|bread/i,
    { flooring: "tiles", floor: "#e9c9a0", filling: ["bread", "sacks"], lining: ["sacks"] },
  ],
  [/librar|books|reading/i, { filling: ["desk", "sofa"], lining: ["bookshelf"] }],
  [/school|class|college|office/i, { filling: ["desk"], lining: ["plant", "bookshelf"] }],
  [
    /surgery|clinic|doctor|hospital/i,
    { flooring: "tiles", floor: "#d3e6dc", filling: ["bench", "plant"], lining: ["cabinet"] },
  ],
  [/shop|store|market|grocer/i, { filling: ["crates", "shelves"], lining: ["shelves"] }],
  [
    /yard|works|forge|smith|mill|barn|build/i,
    { flooring: "flags", floor: "#c4bbac", filling: ["timber", "workbench"], lining: ["barrel"] },
  ],
];

export const outsideOf = (number: number): Outside => nth(OUTSIDES, number);

export function insideOf(place: Place, room: Room): Inside {
  const luck = (salt: number) => 60 * chance(seedOf(place.name), seedOf(room.name), salt);
  const usual: Inside = {
    flooring: "planks",
    floor: nth(WOODS, seedOf(place.name)),
    paper: nth(PAPERS, luck(1)),
    rug: nth(RUGS, luck(2)),
    filling: [],
    lining: [],
  };
  if (place.outdoor || GREEN.test(room.name)) {
    if (BY_THE_SEA.test(place.name)) {
      return { ...usual, flooring: "deck", floor: "#bd9a72", filling: ["barrel", "crates"] };
    }
    if (PAVED.test(place.name)) return { ...usual, flooring: "flags", floor: "#d6cbb6" };
    const work = OUTDOOR_WORK.find(([words]) => words.test(`${place.name} ${place.about}`));
    const filling = (place.outdoor ? work?.[1] : undefined) ?? ["flowers", "bench"];
    return { ...usual, flooring: "lawn", filling };
  }
  if (/bath|toilet|wash|privy|lavatory/i.test(room.name)) {
    return { ...usual, flooring: "tiles", floor: "#bfdde2", paper: "#eaf4f2" };
  }
  if (/kitchen/i.test(room.name)) {
    return { ...usual, flooring: "tiles", floor: "#ecd9b4", filling: ["table"] };
  }
  if (/bed/i.test(room.name) || /['’]s room/i.test(room.name)) {
    return { ...usual, flooring: "carpet", floor: nth(["#d8b9ac", "#b7c4cf", "#c3cba6"], luck(3)) };
  }
  if (place.private || room !== place.rooms[0]) {
    return { ...usual, filling: ["armchair", "plant"], lining: ["lamp", "chest", "plant"] };
  }
  const trade = [place.name, place.about].flatMap((words) => TRADES.filter(([w]) => w.test(words)));
  return { ...usual, filling: ["table", "bench"], lining: ["plant"], ...trade[0]?.[1] };
}
