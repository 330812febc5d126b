import { addressed, around, company } from "../../play/player";
import { capitalised, Face, Note } from "../parts";

/** Who is here, and which of them the player is dealing with. */
export function Company() {
  if (!around.value) return null;
  const [{ state, place, people }, chosen] = [around.value, company.value];
  if (state === "walking") return <Note>You are on your way to {place}.</Note>;
  if (!chosen) return <Note>Nobody else is here. Choose a place on the map, or under Go.</Note>;
  return (
    <div class="chips company" role="group" aria-label="Who is here">
      {people.map(({ name, activity, player }) => (
        <button
          key={name}
          title={player ? "Another player" : capitalised(activity)}
          aria-pressed={name === chosen.name}
          onClick={() => (addressed.value = name)}
        >
          <Face name={name} />
          {name}
        </button>
      ))}
    </div>
  );
}
