/** Interviews as whole sessions. The server holds each one, and the page what was said in it. */

import { signal } from "@preact/signals";
import { atPresent, jumpedTo, jumps, now } from "./playback";
import { catchUp } from "./present";
import type { Answer, Criterion, Feedback, Seconds } from "./records";
import { ask, askAsItComes, Refused, toIso } from "./server";
import { shelve, unshelve } from "./shelf";
import { numberOf } from "./town";

const MOST_KEPT = 20;

/** What the visitor settles before the first question. */
export interface Terms {
  interviewer: string;
  role: string;
  others: string[];
  trust: boolean;
  remember: boolean;
}

export interface Interview {
  id: string;
  residents: string[];
  interviewer: string;
  /** Null for the town's present. */
  at: Seconds | null;
  trust: boolean;
  remember: boolean;
  turns: { question: string; replies: Answer[] }[];
  feedback?: Feedback;
  over: boolean;
}

interface Coming {
  question: string;
  /** By resident, as far as they have been written. */
  words: Record<string, string>;
  stop: AbortController;
}

type Told = { resident: string; words: string } | { replies: Answer[] } | { error: string };

export const terms = signal<Terms>({
  interviewer: "",
  role: "",
  others: [],
  trust: false,
  remember: false,
});
export const interviews = signal<Interview[]>([]);
/** By the interview's id. */
export const coming = signal<Record<string, Coming | undefined>>({});
/** How many jumps in time there had been at each interview's last question. */
const askedAfter = new Map<string, number>();

export function recallInterviews(): void {
  interviews.value = (unshelve("sessionStorage", "interviews") as Interview[] | null) ?? [];
  terms.value = (unshelve("sessionStorage", "terms") as Terms | null) ?? terms.value;
  terms.subscribe((settled) => shelve("sessionStorage", "terms", settled));
  for (const { id } of interviews.value) askedAfter.set(id, jumps.value);
  interviews.subscribe((all) => shelve("sessionStorage", "interviews", all.slice(-MOST_KEPT)));
}

export const openWith = (name: string) =>
  interviews.value.findLast(({ residents, over }) => !over && residents.includes(name));

/** The clock may run on, but a jump to another moment is a wish to ask there. */
export function isLeftBehind({ id, at }: Interview): boolean {
  if (askedAfter.get(id) === jumps.value) return false;
  return at === null ? !atPresent.value : at !== jumpedTo.value;
}

export async function put(name: string, question: string): Promise<void> {
  let interview = openWith(name);
  if (interview && isLeftBehind(interview)) end(interview);
  interview = openWith(name) ?? (await begin(name));
  const { id } = interview;
  const turn: Coming = { question, words: {}, stop: new AbortController() };
  if (coming.value[id]) throw new Error("Wait for the last question to be answered.");
  const show = (shown?: Coming) => (coming.value = { ...coming.value, [id]: shown });
  askedAfter.set(id, jumps.value);
  show(turn);
  try {
    const route = `sessions/${id}/ask`;
    for await (const told of askAsItComes<Told>(route, { text: question }, turn.stop.signal)) {
      if ("error" in told) throw new Error(told.error);
      if ("replies" in told) {
        change(id, ({ turns }) => ({ turns: [...turns, { question, replies: told.replies }] }));
        if (interview.remember) void catchUp().catch(() => undefined);
        return;
      }
      show({ ...turn, words: (turn.words = { ...turn.words, [told.resident]: told.words }) });
    }
    throw new Error("The answer was cut off.");
  } catch (error) {
    // A server that has been started again knows no earlier session.
    if (error instanceof Refused && error.status === 404) end(interview);
    else if (turn.stop.signal.aborted) return;
    throw error;
  } finally {
    show();
  }
}

export function end({ id }: Interview): void {
  coming.value[id]?.stop.abort();
  change(id, () => ({ over: true }));
}

export async function askForFeedback({ id }: Interview, criteria: Criterion[]): Promise<void> {
  const feedback = await ask<Feedback>(`sessions/${id}/feedback`, { criteria });
  change(id, () => ({ feedback }));
}

async function begin(name: string): Promise<Interview> {
  const { others, interviewer, role, trust } = terms.value;
  const at = atPresent.value ? null : now.value;
  const remember = terms.value.remember && at === null;
  const opened = await ask<Pick<Interview, "id" | "residents" | "interviewer">>("sessions", {
    residents: [name, ...others].map(numberOf),
    interviewer: interviewer.trim(),
    role: role.trim(),
    at: at === null ? null : toIso(at),
    trust,
    remember,
  });
  // Nobody sits in two at once.
  for (const other of opened.residents.flatMap((one) => openWith(one) ?? [])) end(other);
  const interview = { ...opened, at, trust, remember, turns: [], over: false };
  interviews.value = [...interviews.value, interview];
  terms.value = { ...terms.value, others: [] };
  return interview;
}

function change(id: string, changed: (interview: Interview) => Partial<Interview>): void {
  interviews.value = interviews.value.map((one) =>
    one.id === id ? { ...one, ...changed(one) } : one,
  );
}
