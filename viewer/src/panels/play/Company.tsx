import { address, addressed, company, EVERYONE } from "../../play/company";
import { around } from "../../play/player";
import { capitalised, Face, Note } from "../parts";

/** Who is here, and which of them the player is dealing with. */
export function Company({ orEveryone }: { orEveryone?: boolean }) {
  if (!around.value) return null;
  const [{ state, place, people }, chosen] = [around.value, addressed.value];
  if (state === "walking") return <Note>You are on your way to {place}.</Note>;
  const gone = chosen && chosen !== EVERYONE && !company.value;
  return (
    <>
      <div class="chips company" role="group" aria-label="Who is here" hidden={!people.length}>
        {people.map(({ name, activity, player }) => (
          <button
            key={name}
            title={player ? "Another player" : capitalised(activity)}
            aria-pressed={name === chosen}
            onClick={() => address(name)}
          >
            <Face name={name} />
            {name}
          </button>
        ))}
        {orEveryone && (people.length > 1 || chosen === EVERYONE) && (
          <button class="all" aria-pressed={chosen === EVERYONE} onClick={() => address(EVERYONE)}>
            Everyone
          </button>
        )}
      </div>
      {(gone || !people.length) && (
        <Note>
          {gone && `${chosen} has left. `}
          {people.length
            ? "Choose someone else."
            : "Nobody else is here. Choose a place on the map, or find someone under Go."}
        </Note>
      )}
    </>
  );
}
