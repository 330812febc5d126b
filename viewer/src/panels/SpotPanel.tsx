import { emojiOfState } from "../art/emoji";
import { selectNothing, selectSpot } from "../town/attention";
import { scene } from "../town/playback";
import { IDLE } from "../town/scenes";
import { isReplay, sayPlace, type Spot, spots } from "../town/town";
import { capitalised, IconButton, Note } from "./parts";
import { intervene, Saying } from "./Saying";
import { Roll } from "./town/Roll";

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
        {thing ? <Thing path={spot.path} /> : <Inside spot={spot} />}
      </section>
    </>
  );
}

function Thing({ path }: { path: string }) {
  const state = scene.value?.states.get(path);
  const change = async (words: string) => {
    await intervene("state", { object: path, state: words === "as usual" ? IDLE : words });
  };
  return (
    <>
      <p class="card">{state ? `${emojiOfState(state)} It is ${state}.` : "It is as usual."}</p>
      {!isReplay() && (
        <>
          <h3>Change it</h3>
          <Note>
            This happens at the town’s present and cannot be undone. Residents learn of it by seeing
            it.
          </Note>
          <Saying
            label="New state"
            placeholder="It is now…"
            button="Change"
            waiting="Changing it…"
            offers={["on fire", "leaking", "broken", "as usual"]}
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
