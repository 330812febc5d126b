import { emojiOf } from "../../art/emoji";
import { following, selectNothing } from "../../town/attention";
import { scene } from "../../town/playback";
import { activityOf } from "../../town/scenes";
import { isReplay, residents } from "../../town/town";
import { Face, IconButton } from "../parts";
import { Tabs } from "../Tabs";
import { About } from "./About";
import { Ask } from "./Ask";
import { Insights } from "./Insights";
import { Memories } from "./Memories";
import { openTab } from "./mind";
import { Plan } from "./Plan";
import { Why } from "./Why";

export function ResidentPanel({ name }: { name: string }) {
  const age = residents.get(name)?.age;
  return (
    <>
      <header class="heading">
        <IconButton icon="back" label="Back to the town" onClick={selectNothing} />
        <Face name={name} />
        <div>
          <h2>
            {name} <small>{age}</small>
          </h2>
          <Doing name={name} />
        </div>
        <IconButton
          icon="follow"
          label="Follow on the map"
          pressed={following.value}
          onClick={() => (following.value = !following.value)}
        />
      </header>
      <Tabs
        open={openTab}
        tabs={{
          About: () => <About name={name} />,
          "Why?": () => <Why name={name} />,
          Plan: () => <Plan name={name} />,
          Memory: () => <Memories name={name} />,
          Insights: () => <Insights name={name} />,
          ...(isReplay() ? {} : { Ask: () => <Ask name={name} /> }),
        }}
      />
    </>
  );
}

function Doing({ name }: { name: string }) {
  const action = scene.value?.doings.get(name);
  return (
    <p class="doing">
      <span aria-hidden="true">{emojiOf(action)} </span>
      {activityOf(scene.value, name)}
    </p>
  );
}
