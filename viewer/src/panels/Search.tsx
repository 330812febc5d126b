import { useSignal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { selectResident, selectSpot } from "../town/attention";
import { find } from "../town/finding";
import { residents, sayPlace, spots } from "../town/town";
import { Face, isComposing } from "./parts";

/** So many are drawn beyond the one in view, since a large town can have thousands. */
const AT_A_TIME = 40;

export function Search() {
  const [query, active, drawn] = [useSignal(""), useSignal(0), useSignal(AT_A_TIME)];
  const found = useMemo(
    () => find(query.value, new Set([...residents.keys(), ...spots.keys()])),
    [query.value],
  );
  useEffect(() => {
    document.getElementById(`found-${active.value}`)?.scrollIntoView({ block: "nearest" });
  }, [active.value, found]);
  const type = (text: string) => ([query.value, active.value, drawn.value] = [text, 0, AT_A_TIME]);
  const drawMore = ({ currentTarget: list }: { currentTarget: HTMLElement }) => {
    if (list.scrollTop + 2 * list.clientHeight > list.scrollHeight) drawn.value += AT_A_TIME;
  };
  const choose = (name: string | undefined) => {
    if (name) (residents.has(name) ? selectResident : selectSpot)(name);
    query.value = "";
  };
  const steer = (event: KeyboardEvent) => {
    if (isComposing(event)) return;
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
        dir="auto"
        aria-label="Find a resident, place or thing"
        aria-controls="found"
        aria-expanded={found.length > 0}
        aria-activedescendant={found.length ? `found-${active.value}` : undefined}
        autocomplete="off"
        placeholder="Find…"
        value={query.value}
        onInput={(event) => type(event.currentTarget.value)}
        onKeyDown={steer}
        onBlur={() => choose(undefined)}
      />
      <ul
        id="found"
        role="listbox"
        hidden={!query.value.trim()}
        onScroll={drawMore}
        onMouseDown={(event) => event.preventDefault()}
      >
        {found.slice(0, Math.max(drawn.value, active.value + AT_A_TIME)).map((name, n) => (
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
