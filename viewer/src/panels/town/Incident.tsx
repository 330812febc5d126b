import { emojiOfState } from "../../art/emoji";
import type { Happening } from "../../town/records";
import { IDLE } from "../../town/scenes";
import { sayPlace, spots } from "../../town/town";
import { capitalised, counted, listed, Moment, Name, Quoted, Words } from "../parts";

/** An emoji, a sentence that follows the name of whoever did it, and anyone's own words. */
type Wording = [emoji: string, words: string, quoted?: string];

const DEEDS: Record<string, string> = {
  election: "🗳️",
  feud: "⚔️",
  peace: "🕊️",
  price: "🏷️",
  tax_set: "💰",
};
const CHANGES = {
  joined: "came to town",
  left: "left town",
  built: "opened",
  gone: "closed for good",
};
const NAMELESS = ["object_state", "died"];

const occasion = ({ title, place }: Happening) => title || place || "a gathering";

const fromAndTo = ({ sender, to }: Happening) =>
  (sender ? ` from ${sender}` : "") + (to ? ` to ${counted(to.length, "resident")}` : "");

const WORDINGS: Record<string, (said: Happening) => Wording> = {
  object_state: ({ object, state = "" }) =>
    state === IDLE
      ? ["🔧", capitalised(`${theThing(object)} is as usual again.`)]
      : [emojiOfState(state), capitalised(`${theThing(object)} is ${state}.`)],
  reaction: ({ object, state, text, activity = "reacting" }) =>
    object && state
      ? ["👀", `saw that ${theThing(object)} was ${state}, and is ${activity}.`]
      : ["👀", `is ${activity}, because of this:`, text],
  appointment: (said) => ["📅", `means to ${said.hosting ? "host" : "be at"} ${occasion(said)}.`],
  appointment_dropped: (said) => ["📅", `has dropped ${occasion(said)}.`],
  errand: ({ activity = "", place = "" }) => ["📅", `will be ${activity} at ${place}.`],
  errand_declined: ({ activity = "" }) => ["📅", `has decided against ${activity}.`],
  goal: ({ goal }) => ["🎯", "has a new goal:", goal],
  whisper: ({ text }) => ["🤫", "heard a whisper:", text],
  announcement: (said) => ["📣", `Announcement${fromAndTo(said)}:`, said.text],
  post: ({ shared, text }) => ["📌", shared ? "passed on a post:" : "posted:", text],
  post_placed: (said) => ["📌", `A post${fromAndTo(said)}:`, said.text],
  post_moderated: ({ label, words }) => [
    "📌",
    `Posts were ${label ? `labelled “${label}”` : "removed"} for holding`,
    words,
  ],
  game_begun: ({ game }) => ["🎲", "A game begins:", game],
  round_played: ({ round = 1, choices = {}, payoff = 0 }) => [
    "🎲",
    `chose ${listed(Object.values(choices)) || "nothing"} in round ${round}, and got ${payoff}.`,
  ],
  interview: () => ["🎙️", "was interviewed, and remembers it."],
  deed: ({ deed = "", text = "" }) => [DEEDS[deed] ?? "📜", text],
  happening: ({ place = "", text = "" }) => ["❗", `At ${sayPlace(place)}: ${text}`],
  meeting_convened: ({ about }) => ["🗣️", "has called a meeting on", about],
  meeting: ({ about }) => ["🗣️", "The meeting has discussed", about],
  meeting_abandoned: ({ chair = "", about }) => ["🗣️", `${chair} held no meeting on`, about],
  action: (said) => ["🎮", `${setsOut(said)}.`],
  outcome: ({ action = "", done, text }) =>
    done
      ? ["✅", `managed to ${action}.`, text]
      : ["❌", `tried to ${action}, but it was not done.`, text],
  order: ({ order, target = "" }) => [
    "🎮",
    order ? `is to ${order} ${sayPlace(target)}.` : "is free of its orders.",
  ],
  flag: ({ name = "", value }) => ["🚩", `The flag ${name} is now ${String(value)}.`],
  died: ({ text = "" }) => ["🪦", text],
  player_entered: () => ["🚪", "entered the town."],
  player_left: () => ["🚪", "left the town."],
  town_changed: (said) => [
    "🧳",
    (Object.keys(CHANGES) as (keyof typeof CHANGES)[])
      .flatMap((how) => (said[how]?.length ? `${said[how].join(", ")} ${CHANGES[how]}.` : []))
      .join(" "),
  ],
};

export const setsOut = ({ action = "", asked_by: asker }: Happening) =>
  `sets out to ${action}${asker ? `, as ${asker} asked` : ""}`;

export function Incident({ happening }: { happening: Happening }) {
  const { kind, resident, player, object, place, time, text } = happening;
  const title = capitalised(kind.replaceAll("_", " ")) + (text ? ":" : ".");
  const [emoji, words, quoted] = WORDINGS[kind]?.(happening) ?? ["•", title, text];
  const who = NAMELESS.includes(kind) ? undefined : (resident ?? player);
  return (
    <p class="incident">
      <span aria-hidden="true">{emoji}</span>
      <span>
        {who && <Name name={who} />} <Words text={words} /> {quoted && <Quoted text={quoted} />}{" "}
        <Moment time={time} place={object ?? place} />
      </span>
    </p>
  );
}

function theThing(path?: string | null): string {
  const spot = spots.get(path ?? "");
  return spot?.thing ? `the ${spot.thing} at ${spot.place.name}` : (path ?? "");
}
