import { emojiOf } from "../../art/emoji";
import { following, selectNothing } from "../../town/attention";
import { scene } from "../../town/playback";
import { activityOf } from "../../town/scenes";
import { isReplay, residents } from "../../town/town";
import { Interviews } from "../interview/Interviews";
import { Face, IconButton } from "../parts";
import { Tabs } from "../Tabs";
import { About } from "./About";
import { Choices } from "./Choices";
import { Insights } from "./Insights";
import { Memories } from "./Memories";
import { openTab } from "./mind";
import { Plan } from "./Plan";
import { Whisper } from "./Whisper";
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
            <bdi>{name}</bdi> <small>{age}</small>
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
          Choices: () => <Choices name={name} />,
          Plan: () => <Plan name={name} />,
          Memory: () => <Memories name={name} />,
          Insights: () => <Insights name={name} />,
          ...(isReplay() ? {} : { Ask: () => <Ask name={name} /> }),
        }}
      />
    </>
  );
}

function Ask({ name }: { name: string }) {
  return (
    <>
      <Interviews name={name} />
      <Whisper name={name} />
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
