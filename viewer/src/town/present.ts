/** How far the town has come, kept up to date for as long as its server can be found. */

import { signal } from "@preact/signals";
import type { Chronicle, Happening, Present } from "./records";
import { addressOf, parse, read } from "./server";
import { isReplay, town } from "./town";

const REVISE_EVERY_MS = 2000;
const LONGEST_WAIT_MS = 4000;

export const present = signal<Present>({
  world: 0,
  edition: 0,
  time: 0,
  step: 0,
  settled: 0,
  state: "saved",
  served: false,
  speed: 0,
  dummy: false,
  address: "",
  model: null,
});
export const connected = signal(true);
export const chronicle = signal<readonly Happening[]>([]);
/** Whether that has been read at all. */
export const chronicled = signal(false);
/** Rises when the panels should read again: seldom, so that a page costs a run little. */
export const revision = signal(0);

export const isLive = () => ["running", "waking"].includes(present.value.state);

let revisedAtStep = -1;
let readUpTo = "";

export function keepUp(): void {
  present.value = town.present;
  void revise();
  setInterval(() => {
    if (!document.hidden && connected.value && present.value.step !== revisedAtStep) void revise();
  }, REVISE_EVERY_MS);
  if (!isReplay()) listen(250);
}

/** After a visitor has changed something, so that they see it at once. */
export async function catchUp(): Promise<void> {
  const found = await read<Present>("present.json");
  if (found.step >= present.value.step) present.value = found;
  await revise();
}

async function revise(): Promise<void> {
  const [{ step }, from] = [present.value, readUpTo];
  if (revisedAtStep >= 0) revision.value++;
  const found = await read<Chronicle>(`chronicle.json?${from}`).catch(() => null);
  // If another reading came in meanwhile, this one would tell the same things twice.
  if (!found || from !== readUpTo) return;
  revisedAtStep = step;
  readUpTo = Object.entries(found.read)
    .map(([table, id]) => `${table}=${id}`)
    .join("&");
  if (found.happenings.length || Object.keys(found.speakers).length) {
    chronicle.value = [...chronicle.value, ...found.happenings].map((one) => {
      const more = one.kind === "conversation" && found.speakers[one.conversation ?? -1];
      return more ? { ...one, speakers: [...new Set([...(one.speakers ?? []), ...more])] } : one;
    });
  }
  chronicled.value = true;
}

function listen(wait: number): void {
  const address = addressOf("present");
  address.protocol = address.protocol.replace("http", "ws");
  const socket = new WebSocket(address);
  socket.onmessage = ({ data }: MessageEvent<string>) => {
    const found = parse(data) as Present;
    const rewound = !connected.value && found.step < present.value.step;
    if (found.world !== town.present.world || rewound) {
      location.replace(location.pathname);
      return;
    }
    if (found.edition !== town.present.edition || found.served !== town.present.served) {
      location.reload();
      return;
    }
    if (!connected.value) revision.value++;
    if (found.step >= present.value.step) present.value = found;
    connected.value = true;
    wait = 250;
  };
  socket.onclose = () => {
    connected.value = false;
    setTimeout(() => listen(Math.min(2 * wait, LONGEST_WAIT_MS)), wait);
  };
}
