import { computed } from "@preact/signals";
import { now } from "../../town/playback";
import { livingHere } from "../../town/town";

// By way of a string, so that it is made anew only when someone comes or goes.
const roster = computed(() => JSON.stringify(livingHere(now.value).map(({ name }) => name)));

/** The residents who are in town at the moment on show. */
export const living = computed(() => new Set(JSON.parse(roster.value) as string[]));
