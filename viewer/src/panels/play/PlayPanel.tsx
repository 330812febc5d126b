import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { around, known, leave, refusal } from "../../play/player";
import { following, selectNothing } from "../../town/attention";
import { Face, IconButton, Trouble } from "../parts";
import { Tabs } from "../Tabs";
import { Places } from "./Places";
import { Purse } from "./Purse";
import { Latest, Talk } from "./Talk";
import { Trade } from "./Trade";

const open = signal("Talk");

/** What was pressed is about to vanish, so the keyboard is given somewhere to go on from. */
function turnToTalk(): void {
  open.value = "Talk";
  document.getElementById("tab-Talk")?.focus();
}

export function PlayPanel({ name }: { name: string }) {
  useEffect(turnToTalk, []);
  return (
    <>
      <header class="heading">
        <IconButton icon="back" label="Look at the town" onClick={selectNothing} />
        <Face name={name} />
        <div>
          <h2>{name}</h2>
          <Whereabouts />
        </div>
        <IconButton
          icon="follow"
          label="Follow on the map"
          pressed={following.value}
          onClick={() => (following.value = !following.value)}
        />
        <button class="quiet" onClick={() => void leave()}>
          Leave
        </button>
      </header>
      <Tabs
        open={open}
        tabs={{
          Talk: () => <Talk />,
          Trade: () => <Trade />,
          Go: () => <Places onSettingOut={turnToTalk} />,
          Purse: () => <Purse />,
        }}
      />
      <div class="upshot">
        <Trouble text={refusal.value} />
        {open.value !== "Talk" && !refusal.value && <Latest />}
      </div>
    </>
  );
}

function Whereabouts() {
  if (!around.value) return <p>Arriving…</p>;
  const { state, place, inventory } = around.value;
  const { money = "", goods = [] } = known.value ?? {};
  const trades = goods.some((good) => good !== money) || !!inventory[money];
  return (
    <p>
      {state === "walking" ? `To ${place}…` : place}
      {trades && ` · ${inventory[money] ?? 0} ${money}`}
    </p>
  );
}
