import { useSignal } from "@preact/signals";
import { around, known, me, setOut } from "../../play/player";
import { find } from "../../town/finding";
import { scene } from "../../town/playback";
import { grouped } from "../../town/scenes";
import { firstName, residents, spots } from "../../town/town";
import { capitalised, Face, More, Note } from "../parts";

/** The public places, each with who is there, and everyone, each with where to be found. */
export function Places({ onSettingOut }: { onSettingOut: () => void }) {
  const [query, shown] = [useSignal(""), useSignal(30)];
  const sought = (names: string[]) => (query.value.trim() ? find(query.value, names) : names);
  const { players = [], residents: living = [], doings } = scene.value ?? {};
  const staying = [...(doings?.values() ?? [])].filter((one) => one.manner !== "walk");
  const crowds = grouped(staying, ({ spot }) => spots.get(spot)?.place.name);
  const others = players.filter((name) => name !== me.value);
  const people = sought([...others, ...living.map(({ name }) => name)]);
  const all = new Map(known.value?.places.map((place) => [place.name, place]));
  const places = sought([...all.keys()]).flatMap((name) => all.get(name) ?? []);
  const go = async (place: string, person?: string) => {
    if (await setOut(place, person)) onSettingOut();
  };
  return (
    <>
      <div class="field">
        <input
          type="search"
          dir="auto"
          aria-label="Look for someone or somewhere"
          placeholder="Look for a name, a trade or a place…"
          onInput={(event) => (query.value = event.currentTarget.value)}
        />
      </div>
      {places.length > 0 && <h3>Places</h3>}
      <ul class="roll places">
        {places.map(({ name, about, open }) => {
          const there = crowds.get(name)?.map(({ resident }) => firstName(resident));
          return (
            <li key={name}>
              <button onClick={() => void go(name)}>
                <span>
                  <b>{name}</b>
                  <small>{there?.join(", ") ?? capitalised(about)}</small>
                </span>
                <small>{name === around.value?.place ? "here" : open ? "" : "closed"}</small>
              </button>
            </li>
          );
        })}
      </ul>
      {people.length > 0 && <h3>People</h3>}
      <ul class="roll">
        {people.slice(0, shown.value).map((name) => (
          <Someone key={name} name={name} go={(place) => void go(place, name)} />
        ))}
      </ul>
      <More shown={shown} total={people.length} />
      {query.value && !people.length && !places.length && <Note>Nobody and nowhere fits.</Note>}
    </>
  );
}

function Someone({ name, go }: { name: string; go: (place: string) => void }) {
  const [resident, doing] = [residents.get(name), scene.value?.doings.get(name)];
  const place = spots.get(doing?.spot ?? resident?.bed ?? "")?.place.name ?? "";
  const where = place === resident?.home ? "home" : place;
  return (
    <li>
      <button onClick={() => go(place)}>
        <Face name={name} />
        <span>
          <b>{name}</b>
          <small class="brief">{resident?.persona ?? "Another player"}</small>
        </span>
        <small>{doing?.manner === "walk" ? `going to ${place}` : `at ${where}`}</small>
      </button>
    </li>
  );
}
