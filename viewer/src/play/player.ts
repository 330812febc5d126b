/** The visitor as a player in a served town: entering, acting, and hearing what comes of it. */

import { computed, signal } from "@preact/signals";
import { following, selected, selectNothing, selectResident } from "../town/attention";
import { goLive } from "../town/playback";
import { overhearAs } from "../town/scenes";
import { addressOf, explain, Refused, sendOnce } from "../town/server";
import { town } from "../town/town";
import type { CommonKnowledge, Intent, Message, Outcome, Surroundings } from "./api";
import { call, stream } from "./api";
import {
  address,
  addressed,
  company,
  EVERYONE,
  lookedAround,
  lookFor,
  spokenToBy,
} from "./company";
import { keep, recallStay, stay, write } from "./stay";

const LOOK_EVERY_MS = 2000;
// A crowd arriving is many events, and a player may make only so many requests.
const LOOK_AFTER_MS = 150;
const RECONNECT_MS = 1500;

/** The player's name, while it is in town. */
export const me = computed(() => (stay.value.token ? stay.value.name : undefined));
/** Whether the visitor is being the player, and not looking at something else. */
export const inCharacter = computed(() => !!me.value && selected.value.resident === me.value);
export const around = signal<Surroundings | undefined>(undefined);
export const known = signal<CommonKnowledge | undefined>(undefined);
/** Replies as far as they have come, by number. */
export const writing = signal<ReadonlyMap<number, { who: string; text: string }>>(new Map());
/** Why the last thing that the player tried came to nothing. */
export const refusal = signal("");
around.subscribe(lookedAround);

let socket: WebSocket | undefined;
/** Answers can overtake each other. */
let latestSeen = 0;
let [nextLook, nextLookAt, looks] = [0, Infinity, 0];

export function resume(): void {
  if (!town.present.served) return;
  recallStay();
  stay.subscribe(({ token }) => overhearAs(token));
  if (!me.value) return;
  listen();
  if (!selected.value.resident) selectResident(me.value);
}

export async function enter(name: string): Promise<void> {
  const joined = await sendOnce<Outcome & { name: string; token: string }>(addressOf("players"), {
    name,
  });
  if (!joined.accepted) throw new Error(joined.words);
  const { token, cursor, account = [] } = joined;
  keep({ name: joined.name, token, cursor, account, log: [] });
  refusal.value = "";
  listen();
  selectResident(joined.name);
  goLive();
}

/** If the town says no, this throws its reason. */
async function intend(intent: Intent): Promise<Outcome> {
  refusal.value = "";
  const outcome = await call<Outcome>(stay.value.token ?? "", "me/intents", intent);
  lookIn(0);
  if (!outcome.accepted) throw new Error(outcome.words);
  following.value = true;
  goLive();
  return outcome;
}

export function attempt(intent: Intent): Promise<boolean> {
  return intend(intent).then(
    () => true,
    (error: unknown) => !(refusal.value = explain(error)),
  );
}

/** To a place, and to someone there. */
export async function setOut(place: string, person?: string): Promise<boolean> {
  lookFor(person);
  return place === around.value?.place || attempt({ kind: "go", place });
}

export async function say(text: string): Promise<void> {
  const to = company.value?.name;
  if (!to && addressed.value !== EVERYONE) {
    throw new Error(
      addressed.value
        ? `${addressed.value} has left, so this was not said.`
        : "Nobody is here to hear it.",
    );
  }
  address(addressed.value);
  // Written first, since a quick reply can come before the answer to this request.
  const unsay = write({ who: me.value, text });
  try {
    const { reply } = await intend({ kind: "say", to, text });
    if (!reply || !to) return;
    if (writing.value.has(reply) || stay.value.log.some((entry) => entry.reply === reply)) return;
    writing.value = new Map(writing.value).set(reply, { who: to, text: "" });
  } catch (error) {
    unsay();
    throw error;
  }
}

export async function leave(): Promise<void> {
  if (await attempt({ kind: "leave" })) end();
}

function end(): void {
  if (inCharacter.value) selectNothing();
  keep({ token: undefined, account: [], log: [] });
  [around.value, writing.value] = [undefined, new Map()];
  socket?.close();
}

function listen(): void {
  const { token, cursor } = stay.value;
  if (!token) return;
  socket = stream(token, cursor, hear);
  socket.onclose = () => setTimeout(() => stay.value.token === token && listen(), RECONNECT_MS);
  lookIn(0);
}

function hear({ kind, cursor, reply = 0, who = "", place = "", text = "" }: Message): void {
  if (kind === "words") {
    writing.value = new Map(writing.value).set(reply, { who, text });
    return;
  }
  if (kind === "reply" || kind === "said") {
    writing.value = new Map([...writing.value].filter(([number]) => number !== reply));
    if (text) write({ who, text, reply });
    spokenToBy(who);
  } else if (kind === "arrived") {
    write({ text: who === me.value ? `You are at ${place}.` : `${who} arrives.` });
  } else if (kind === "left") write({ text: `${who} leaves.` });
  else if (text) write({ text });
  if (cursor !== undefined) keep({ cursor });
  lookIn(LOOK_AFTER_MS);
}

/** Prices and doings change without an event, so it goes on looking. */
function lookIn(wait: number): void {
  if (performance.now() + wait >= nextLookAt) return;
  nextLookAt = performance.now() + wait;
  clearTimeout(nextLook);
  nextLook = setTimeout(() => void look(), wait);
}

async function look(): Promise<void> {
  const [{ token }, number] = [stay.value, ++looks];
  nextLookAt = Infinity;
  if (!token) return;
  lookIn(LOOK_EVERY_MS);
  try {
    const [seen, common] = await Promise.all([
      call<Surroundings>(token, "me"),
      call<CommonKnowledge>(token, "town"),
    ]);
    if (number < latestSeen || token !== stay.value.token) return;
    latestSeen = number;
    if (seen.state === "away") end();
    else [around.value, known.value] = [seen, common];
  } catch (error) {
    // A world that was made anew knows no old token. Any other trouble may pass.
    if (error instanceof Refused && error.status === 401 && token === stay.value.token) end();
  }
}
