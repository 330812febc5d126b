import { useSignal } from "@preact/signals";
import { selectResident, selectSpot } from "../town/attention";
import { residents, sayPlace, spots } from "../town/town";
import { Face } from "./parts";

const MOST_FOUND = 8;

const plain = (text: string) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

function find(query: string): string[] {
  const words = plain(query).split(/\s+/).filter(Boolean);
  const places = [...spots.keys()].sort((a, b) => a.split("/").length - b.split("/").length);
  const names = words.length ? new Set([...residents.keys(), ...places]) : [];
  return [...names]
    .filter((name) => words.every((word) => plain(name).includes(word)))
    .slice(0, MOST_FOUND);
}

export function Search() {
  const [query, active] = [useSignal(""), useSignal(0)];
  const found = find(query.value);
  const choose = (name: string | undefined) => {
    if (name) (residents.has(name) ? selectResident : selectSpot)(name);
    query.value = "";
  };
  const steer = (event: KeyboardEvent) => {
    const step = { ArrowUp: found.length - 1, ArrowDown: 1 }[event.key];
    if (step !== undefined) active.value = (active.value + step) % (found.length || 1);
    else if (event.key === "Enter") choose(found[active.value]);
    else if (event.key === "Escape") choose(undefined);
    else return;
    event.preventDefault();
  };
  return (
    <div class="search">
      <input
        id="search"
        role="combobox"
        aria-label="Find a resident, place or thing"
        aria-controls="found"
        aria-expanded={found.length > 0}
        aria-activedescendant={found.length ? `found-${active.value}` : undefined}
        autocomplete="off"
        placeholder="Find…"
        value={query.value}
        onInput={(event) => ([query.value, active.value] = [event.currentTarget.value, 0])}
        onKeyDown={steer}
        onBlur={() => choose(undefined)}
      />
      <ul
        id="found"
        role="listbox"
        hidden={!query.value.trim()}
        onMouseDown={(event) => event.preventDefault()}
      >
        {found.map((name, n) => (
          <li
            key={name}
            id={`found-${n}`}
            role="option"
            aria-selected={n === active.value}
            onClick={() => choose(name)}
          >
            {residents.has(name) && <Face name={name} />}
            {residents.has(name) ? name : sayPlace(name)}
          </li>
        ))}
        {!found.length && <li class="note">Nobody and nothing by that name.</li>}
      </ul>
    </div>
  );
}
