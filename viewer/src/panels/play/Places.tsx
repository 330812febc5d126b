import { around, attempt, known } from "../../play/player";
import { scene } from "../../town/playback";
import { grouped } from "../../town/scenes";
import { firstName, spots } from "../../town/town";
import { capitalised } from "../parts";

/** The public places, each with who can be found there. */
export function Places({ onSettingOut }: { onSettingOut: () => void }) {
  const staying = [...(scene.value?.doings.values() ?? [])].filter((one) => one.manner !== "walk");
  const crowds = grouped(staying, ({ spot }) => spots.get(spot)?.place.name);
  const go = async (place: string) => {
    if (await attempt({ kind: "go", place })) onSettingOut();
  };
  return (
    <ul class="roll places">
      {known.value?.places.map(({ name, about, open }) => {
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
  );
}
