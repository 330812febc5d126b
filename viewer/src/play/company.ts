/** Whom the player is dealing with. Nobody else may change that under its hands. */

import { computed, signal } from "@preact/signals";
import { draftOf } from "../town/drafts";
import type { Person, Surroundings } from "./api";

/** No name can be this. */
export const EVERYONE = "*";
export const SAYING = "say";

export const addressed = signal("");
export const trading = signal(false);
const people = signal<Person[]>([]);
export const company = computed(() => people.value.find(({ name }) => name === addressed.value));

/** Whether the player chose its company, and did not just find it there. */
let meant = false;
let [sought, lastPlace] = ["", ""];

const isOccupied = () => trading.value || !!draftOf(SAYING).text.value;

export function address(name: string): void {
  [addressed.value, meant, sought] = [name, true, ""];
}

/** Someone to turn to on getting to where they are. */
export function lookFor(name = ""): void {
  if (people.value.some((person) => person.name === name)) address(name);
  else sought = name;
}

/** Someone who speaks first is answered, unless the player is busy with another. */
export function spokenToBy(name: string): void {
  const turned = meant && (company.value ?? addressed.value === EVERYONE);
  if (!turned && !isOccupied()) [addressed.value, meant] = [name, false];
}

export function lookedAround(seen?: Surroundings): void {
  people.value = seen?.people ?? [];
  const place = seen?.state === "here" ? seen.place : "";
  if (place !== lastPlace) [addressed.value, meant, lastPlace] = ["", false, place];
  if (sought) lookFor(sought);
  const free = !addressed.value || (!company.value && !meant && !isOccupied());
  if (free) addressed.value = people.value[0]?.name ?? "";
}
