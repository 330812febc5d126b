import { emojiOfState } from "../art/emoji";
import { selectNothing, selectSpot } from "../town/attention";
import { sayHours } from "../town/hours";
import { now, scene } from "../town/playback";
import { IDLE } from "../town/scenes";
import { isReplay, residents, sayPlace, type Spot, spots } from "../town/town";
import { Awaited, capitalised, IconButton, Note } from "./parts";
import { intervene, Saying } from "./Saying";
import { Roll } from "./town/Roll";

const USUAL = "as usual";

/** A place, a room or a thing. */
export function SpotPanel({ spot }: { spot: Spot }) {
  const { place, thing } = spot;
  return (
    <>
      <header class="heading">
        <IconButton
          icon="back"
          label={thing ? `Back to ${place.name}` : "Back to the town"}
          onClick={thing ? () => selectSpot(place.name, false) : selectNothing}
        />
        <div>
          <h2>{capitalised(thing ?? place.name)}</h2>
          <p>
            {thing ? sayPlace(spot.path.slice(0, -thing.length - 1)) : capitalised(place.about)}
          </p>
        </div>
      </header>
      <section class="sheet ruled">
        <Opening place={place} />
        {!scene.value && <Awaited reading={{}} what="the moment" />}
        {scene.value && (thing ? <Thing spot={spot} /> : <Inside spot={spot} />)}
      </section>
    </>
  );
}

function Opening({ place: { name, hours } }: { place: Spot["place"] }) {
  const closed = scene.value?.closed.get(name);
  const today = hours && closed !== "closed for good" ? sayHours(hours, now.value) : "";
  if (!closed) return today ? <Note>{today}</Note> : null;
  return (
    <p class="card">
      <b>{capitalised(closed)}.</b> {today}
    </p>
  );
}

/** What was typed, as the end of "It is now …". People repeat the page's words, and punctuate. */
function asState(typed: string): string {
  const words = typed.replace(/^(it is|it['’]s)( now)? /i, "").replace(/[.!]+$/, "") || typed;
  if (words.toLowerCase() === USUAL) return IDLE;
  const isName = [...residents.values()].some(({ first_name: name }) => words.startsWith(name));
  return isName || /.\p{Lu}/u.test(words) ? words : words.toLowerCase();
}

function Thing({ spot: { path, place } }: { spot: Spot }) {
  const state = scene.value?.states.get(path);
  const change = async (words: string) => {
    await intervene("state", { object: path, state: asState(words) });
  };
  return (
    <>
      <p class="card">{state ? `${emojiOfState(state)} It is ${state}.` : "It is as usual."}</p>
      {!isReplay() && !place.gone && (
        <>
          <h3>Change it</h3>
          <Note>
            This happens at the town’s present and cannot be undone. Residents learn of it by seeing
            it.
          </Note>
          <Saying
            label="New state"
            field={`state ${path}`}
            lead="It is now"
            placeholder="covered in soot"
            button="Change"
            waiting="Changing it…"
            offers={["on fire", "leaking", "broken", USUAL]}
            say={change}
          />
        </>
      )}
    </>
  );
}

function Inside({ spot: { place } }: { spot: Spot }) {
  const players = scene.value?.players.map((name) => ({ name, bed: "" })) ?? [];
  const here = [...players, ...(scene.value?.residents ?? [])].filter(({ name, bed }) => {
    const action = scene.value?.doings.get(name);
    return action?.manner !== "walk" && spots.get(action?.spot ?? bed)?.place === place;
  });
  const things = [...spots.values()].filter((spot) => spot.thing && spot.place === place);
  return (
    <>
      <h3>Here now</h3>
      {here.length ? <Roll names={here.map(({ name }) => name)} /> : <Note>Nobody.</Note>}
      {place.rooms
        .filter((room) => room.things.length)
        .map((room) => (
          <div key={room.name}>
            <h3>{room.name || "Things"}</h3>
            <div class="chips">
              {things
                .filter((spot) => spot.room === room)
                .map(({ path, thing }) => {
                  const state = scene.value?.states.get(path);
                  return (
                    <button key={path} onClick={() => selectSpot(path)}>
                      {thing} {state && emojiOfState(state)}
                    </button>
                  );
                })}
            </div>
          </div>
        ))}
    </>
  );
}
