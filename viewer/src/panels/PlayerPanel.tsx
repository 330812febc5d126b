import { following, selectNothing } from "../town/attention";
import { scene } from "../town/playback";
import { activityOf } from "../town/scenes";
import { Face, IconButton, Note } from "./parts";
import { involves } from "./Timeline";
import { Feed } from "./town/Feed";

/** A player as anyone may see it. The town holds no mind for it. */
export function PlayerPanel({ name }: { name: string }) {
  return (
    <>
      <header class="heading">
        <IconButton icon="back" label="Back to the town" onClick={selectNothing} />
        <Face name={name} />
        <div>
          <h2>{name}</h2>
          <p>{activityOf(scene.value, name)}</p>
        </div>
        <IconButton
          icon="follow"
          label="Follow on the map"
          pressed={following.value}
          onClick={() => (following.value = !following.value)}
        />
      </header>
      <section class="sheet ruled">
        <Note>A player, who has no memories or plans to show.</Note>
        <Feed only={(happening) => involves(happening, name)} />
      </section>
    </>
  );
}
