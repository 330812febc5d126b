/** An emoji for an activity. It costs no model call: the earliest word that is known decides. */

import type { Action } from "../town/records";
import { remembered } from "./brush";
import { troubleOf } from "./troubles";

const UNKNOWN = "✨";
const BY_MANNER: Record<string, string> = {
  sleep: "💤",
  walk: "🚶",
  talk: "💬",
  urgent: "🚨",
  frozen: "⏸\ufe0f",
};

/** Each is a list of the beginnings of words. */
const SPECIFIC = `
🍳 breakfast cook fry chop boil heating stir slic peel
🥪 lunch sandwich snack
🍲 dinner supper soup stew meal
☕ coffee cafe tea\\b espresso latte brew kettle cup mug beans pour
🍺 beer pint ale\\b
🥤 drink sip\\b sipping punch refreshment
🥖 bak bread dough knead loaf loaves bun oven
🍰 cake pastr scone dessert
🚿 shower bath washing\\sup
🪥 teeth
👕 ready shoes comb dress cloth laundry ironing fold
🛏️ bed\\b bedtime nap\\b napping
🥱 waking wake getting\\sup
📖 read\\b reading book novel stud librar page chapter source archiv
📰 news
✏️ writ noting copying formatting jot outlin summari grammar correct draft essay thesis journal diary note homework poem poetry edit
✉️ letter mail email post\\b
🎓 teach lesson class lectur exam\\b exams pupil student
🎨 paint colou?r strokes draw sketch art\\b
📷 photo camera film
🎵 sing chorus radio song music hum\\b humming choir compos
🎹 piano
🎸 guitar fiddle
💃 danc
🎲 game shuffl knight joker chess cards darts quiz puzzle
🎉 party festival celebrat
🌱 garden mulch wildflower plant weed seed watering prun flower
🎣 fish net\\b nets catch
⛵ boat oar mast ship sail hull moor harbo
🔨 repair drill tighten mend fix build hammer carpent sanding saw wood forg tool
🧵 sew knit weav stitch spinning loom
🌾 grain flour wheat plough harvest watermill
🐑 wool sheep shepherd
⛏️ iron\\b mining digging quarry delv
🌿 herb
🪵 charcoal
🧹 clean clear polish rins dish sweep tidy wip dust scrub mop wash
🛒 shop buy grocer errand
💰 pence coin tax sell customer cash money account budget count
📦 catalog label load carry stock inventor shel pack deliver stack sort organi arrang
🩺 patient doctor nurs medic clinic health
💻 computer database online coding code program software laptop
🔬 research experiment scien math
🏃 run jog exercis workout training
⚽ football goal scoring ball sport
🏊 swim float diving wading
🧘 yoga inhal exhal breath meditat stretch pray
🌳 stroll atmosphere admir scenery sunrise sunset air\\b walk hik wander
🗳️ vot elect campaign
📞 phone call
🧯 fire\\b flame extinguish
📺 tv\\b channel volume television movie
🍽️ eat savou?r tast sugar serv food
🛋️ relax rest unwind winding loung passing break
⏳ wait queu
💭 think brainstorm idea analy consider remember imagin reflect ponder dream`;
const GENERAL = `
🤝 meet offer applau visit greet help host attend
💬 talk story complain compliment agree nodding speculat stories explain saying tell chat discuss gossip ask
🔎 check verif evaluat identif confirm observ find brows measur scan inspect review examin search look watch test
📋 plan setting gather select choos prepar list schedul
💼 work open clos`;

const table = (text: string) =>
  text
    .trim()
    .split("\n")
    .map((row) => row.split(" "))
    .map(([emoji = "", ...stems]) => ({
      emoji,
      stems: new RegExp(`\\b(${stems.join("|")})`, "i"),
    }));
const TABLES = [table(SPECIFIC), table(GENERAL)];

export const emojiFor = remembered((activity: string): string => {
  if (activity === "looking around") return "👀";
  // "Eating" would otherwise hide which meal it is.
  const words = activity.replace(/^(eating|having) (?=breakfast|lunch|dinner|supper)/i, "");
  for (const rows of TABLES) {
    const found = rows.map(({ emoji, stems }) => ({ emoji, at: words.search(stems) }));
    const [first] = found.filter(({ at }) => at >= 0).sort((a, b) => a.at - b.at);
    // The last character asks for the coloured form of those that also have a plain one.
    if (first) return `${first.emoji}\ufe0f`;
  }
  return UNKNOWN;
});

/** If the words tell nothing, the place may. */
export function emojiOf(action: Action | undefined): string {
  if (!action) return "💤";
  const emoji = BY_MANNER[action.manner] ?? emojiFor(action.activity);
  return emoji === UNKNOWN ? emojiFor(action.spot) : emoji;
}

export const emojiOfState = (state: string) =>
  ({ fire: "🔥", smoke: "💨", water: "💧", other: "❗" })[troubleOf(state)];
