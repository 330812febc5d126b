/** A picture for any thing, chosen by the last word of its name that is known here. */

import { type Brush, type Draw, figure, nth, type Picture, remembered, shade } from "./brush";
import { tree } from "./nature";
import * as home from "./furniture-home";
import * as rustic from "./furniture-rustic";
import * as work from "./furniture-work";

const CLOTHS = ["#d0655a", "#5b8fc0", "#62a37c", "#e0a84c", "#9a7ab8", "#4aa3a0"];

const WORDS: [Draw, string][] = [
  [home.bed, "bed cot bunk hammock"],
  [home.wardrobe, "wardrobe closet cupboard cabinet dresser locker"],
  [home.sofa, "sofa couch settee"],
  [home.armchair, "armchair chair stool throne"],
  [home.table, "table seating"],
  [home.desk, "desk podium lectern computer console"],
  [home.bookshelf, "bookshelf bookshelves bookcase book"],
  [home.stove, "stove cooker cooking toaster grill range kettle urn"],
  [home.fireplace, "fireplace hearth oven forge furnace kiln"],
  [home.sink, "sink basin"],
  [home.fridge, "fridge refrigerator freezer"],
  [home.bath, "shower bath bathtub tub"],
  [home.toilet, "toilet privy"],
  [home.plant, "plant fern"],
  [home.lamp, "lamp"],
  [work.counter, "counter bar till"],
  [work.shelves, "shelf shelves"],
  [work.bread, "bread cake"],
  [work.piano, "piano organ"],
  [work.guitar, "guitar harp fiddle violin microphone"],
  [work.blackboard, "blackboard whiteboard screen television"],
  [work.noticeBoard, "board sign easel painting"],
  [work.dartboard, "dartboard target"],
  [work.bench, "bench pew"],
  [work.workbench, "workbench lathe tool weight"],
  [work.crates, "crate vegetable fruit basket"],
  [work.barrel, "barrel keg cask vat"],
  [work.sacks, "sack flour grain"],
  [work.stall, "stall stand kiosk"],
  [work.boat, "boat slipway mooring canoe"],
  [work.net, "net goalpost goal"],
  [work.timber, "timber rack log wood woodpile"],
  [work.flowerBed, "flower garden allotment"],
  [work.fountain, "fountain pond"],
  [rustic.anvil, "anvil"],
  [rustic.loom, "loom"],
  [rustic.well, "well"],
  [rustic.millstone, "millstone grindstone"],
  [rustic.barrow, "barrow wheelbarrow cart"],
  [rustic.plough, "plough plow"],
  [rustic.sheep, "sheep sheepfold flock"],
  [rustic.pit, "pit shaft"],
  [rustic.rubble, "rubble ore boulder"],
  [rustic.stocks, "stocks pillory"],
  [rustic.trough, "trough manger"],
  [rustic.sheaf, "sheaf sheaves hay haystack"],
];
const BY_WORD = new Map(WORDS.flatMap(([draw, words]) => words.split(" ").map((w) => [w, draw])));
const TREES = /\b(tree|elm|oak|ash|willow|yew|beech|orchard)s?$/i;
// In these, the first word says more than the last.
const FIRST_WORD_WINS = /^(flower|bread)\b/i;
const SEATS: Draw[] = [home.bed, home.sofa, home.armchair, home.bath, home.toilet, work.bench];

function drawingOf(name: string): Draw {
  const words = name.toLowerCase().match(/\p{L}+/gu) ?? [];
  const known = words.flatMap((word) => BY_WORD.get(word) ?? BY_WORD.get(word.slice(0, -1)) ?? []);
  return known.at(FIRST_WORD_WINS.test(name) ? 0 : -1) ?? work.chest;
}

/** Whether someone who uses it is on it, rather than in front of it. */
export const isSeat = remembered((name: string) => SEATS.includes(drawingOf(name)));
export const isBed = remembered((name: string) => drawingOf(name) === home.bed);

export function furniture(name: string, variant: number): Picture {
  if (TREES.test(name)) return tree(0, true);
  const takesColour = drawingOf(name).length > 1;
  return drawn(name, takesColour ? variant : 0);
}

const drawn = remembered((name: string, variant: number) =>
  figure(36, 40, (brush) => drawingOf(name)(brush, nth(CLOTHS, variant)), 9),
);

export function paintRug(brush: Brush, colour: string, x: number, y: number, w: number, h: number) {
  brush.rect(x, y, w, h, colour);
  brush.rect(x + 2, y + 2, w - 4, h - 4, shade(colour, 0.5));
  brush.rect(x + 3, y + 3, w - 6, h - 6, shade(colour, 0.12));
  for (let along = x + 8; along < x + w - 8; along += 8) {
    brush.rect(along, y + (h >> 1) - 1, 4, 2, shade(colour, 0.45));
    brush.rect(along + 1, y + (h >> 1) - 2, 2, 4, shade(colour, 0.45));
  }
}
