/** Finding people, places and things by a few typed words. */

import { residents, spots } from "./town";

const [THING, DESCRIBED] = [10, 20];

const plain = (text: string) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const wordsOf = (text: string) => plain(text).match(/[\p{L}\p{N}]+/gu) ?? [];

/** Those of `names` that fit, best first: whole words, then beginnings, parts and descriptions. */
export function find(query: string, names: Iterable<string>): string[] {
  const wanted = wordsOf(query);
  if (!wanted.length) return [];
  return [...names]
    .map((name) => ({ name, rank: rankOf(name, wanted) }))
    .filter(({ rank }) => rank < Infinity)
    .sort((a, b) => a.rank - b.rank)
    .map(({ name }) => name);
}

function rankOf(name: string, wanted: string[]): number {
  const holds = (text: string, fits: (word: string, part: string) => boolean) => {
    const words = wordsOf(text);
    return wanted.every((part) => words.some((word) => fits(word, part)));
  };
  const rank = [
    () => wordsOf(name).join() === wanted.join(),
    () => holds(name, (word, part) => word === part),
    () => holds(name, (word, part) => word.startsWith(part)),
    () => holds(name, (word, part) => word.includes(part)),
  ].findIndex((fits) => fits());
  const resident = residents.get(name);
  if (rank >= 0) return rank + (resident ? 0 : THING * (name.split("/").length > 1 ? 1 : 0.25));
  const about = resident ? `${resident.persona} ${resident.work ?? ""}` : aboutPlace(name);
  // "Smith" should find a blacksmith, and "Ann" not a planner.
  const fits = holds(about, (word, part) => word.startsWith(part) || word.endsWith(part));
  return fits ? DESCRIBED : Infinity;
}

function aboutPlace(path: string): string {
  const place = spots.get(path)?.place;
  return place?.name === path ? place.about : "";
}
