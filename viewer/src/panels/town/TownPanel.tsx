import { computed, signal } from "@preact/signals";
import { sayMoment } from "../../town/calendar";
import { scene } from "../../town/playback";
import { present } from "../../town/present";
import { town } from "../../town/town";
import { RunCommand } from "../Advice";
import { Awaited, counted } from "../parts";
import { Tabs } from "../Tabs";
import { Cost } from "./Cost";
import { Feed } from "./Feed";
import { News } from "./News";
import { Roll } from "./Roll";
import { Ties } from "./Ties";

const open = signal("Talk");

export function TownPanel() {
  return (
    <>
      <header class="heading town">
        <div>
          <h2>{town.name}</h2>
          <Census />
        </div>
      </header>
      <Ending />
      <Tabs
        open={open}
        tabs={{
          Talk: () => <Feed />,
          People: () => <Everyone />,
          Ties: () => <Ties />,
          News: () => <News />,
          Cost: () => <Cost />,
        }}
      />
    </>
  );
}

const ended = computed(() => present.value.state === "saved" && present.value.time > town.start);

function Ending() {
  if (!ended.value) return null;
  return (
    <p class="ending">
      Its run ended on {sayMoment(present.value.time)}. To go on: <RunCommand />
    </p>
  );
}

function Everyone() {
  if (!scene.value) return <Awaited reading={{}} what="who is where" />;
  const { players, residents } = scene.value;
  return <Roll names={[...players, ...residents.map(({ name }) => name)]} />;
}

function Census() {
  if (!scene.value) return <p>Reading…</p>;
  const { residents, players, doings } = scene.value;
  const living = residents.length;
  const manners = residents.flatMap(({ name }) => doings.get(name)?.manner ?? []);
  const count = (manner: string) => manners.filter((other) => other === manner).length;
  const asleep = count("sleep") + living - manners.length;
  const parts = { talking: count("talk"), walking: count("walk"), asleep, frozen: count("frozen") };
  const told = Object.entries(parts).flatMap(([doing, n]) => (n ? [`${n} ${doing}`] : []));
  const visiting = players.length ? [counted(players.length, "player")] : [];
  return <p>{[counted(living, "resident"), ...visiting, ...told].join(" · ")}</p>;
}
