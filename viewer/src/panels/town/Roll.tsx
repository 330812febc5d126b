import { useSignal } from "@preact/signals";
import { emojiOf } from "../../art/emoji";
import { selectResident } from "../../town/attention";
import { scene } from "../../town/playback";
import { Face, More } from "../parts";

/** Residents, each with what they are doing. */
export function Roll({ names }: { names: string[] }) {
  const shown = useSignal(50);
  return (
    <>
      <ul class="roll">
        {names.slice(0, shown.value).map((name) => {
          const action = scene.value?.doings.get(name);
          return (
            <li key={name}>
              <button onClick={() => selectResident(name)}>
                <Face name={name} />
                <span>
                  <b>{name}</b>
                  <small>{action?.activity ?? "sleeping"}</small>
                </span>
                <span aria-hidden="true">{emojiOf(action)}</span>
              </button>
            </li>
          );
        })}
      </ul>
      <More shown={shown} total={names.length} />
    </>
  );
}
