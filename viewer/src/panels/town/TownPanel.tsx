import { signal } from "@preact/signals";
import { scene } from "../../town/playback";
import { town } from "../../town/town";
import { counted } from "../parts";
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

function Everyone() {
  return <Roll names={scene.value?.residents.map(({ name }) => name) ?? []} />;
}

function Census() {
  const living = (scene.value ?? town).residents.length;
  const manners = [...(scene.value?.doings.values() ?? [])].map((action) => action.manner);
  const count = (manner: string) => manners.filter((other) => other === manner).length;
  const asleep = count("sleep") + living - manners.length;
  const parts = { talking: count("talk"), walking: count("walk"), asleep };
  const told = Object.entries(parts).flatMap(([doing, n]) => (n ? [`${n} ${doing}`] : []));
  return <p>{[counted(living, "resident"), ...told].join(" · ")}</p>;
}
