import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { enter, inCharacter, me } from "../../play/player";
import { stay } from "../../play/stay";
import { selectResident } from "../../town/attention";
import { explain } from "../../town/server";
import { Face, isComposing, Note, Trouble } from "../parts";

/** The way into a served town, and back to the player after looking at something else. */
export function Doorway() {
  const [asking, name] = [useSignal(false), me.value];
  useEffect(() => void (asking.value = false), [name]);
  if (inCharacter.value) return null;
  return (
    <div class="doorway">
      {name ? (
        <button class="solid" onClick={() => selectResident(name)}>
          <Face name={name} /> Back to {name}
        </button>
      ) : asking.value ? (
        <Naming cancel={() => (asking.value = false)} />
      ) : (
        <button class="solid" onClick={() => (asking.value = true)}>
          Enter the town
        </button>
      )}
    </div>
  );
}

function Naming({ cancel }: { cancel: () => void }) {
  const [name, busy, trouble] = [useSignal(stay.peek().name), useSignal(false), useSignal("")];
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => field.current?.select(), []);
  const submit = async (event: Event) => {
    event.preventDefault();
    if (busy.value) return;
    busy.value = true;
    trouble.value = await enter(name.value.trim()).then(() => "", explain);
    busy.value = false;
  };
  return (
    <form
      class="saying"
      onSubmit={(event) => void submit(event)}
      onKeyDown={(event) => event.key === "Escape" && !isComposing(event) && cancel()}
    >
      <div class="field">
        <input
          ref={field}
          dir="auto"
          aria-label="Your name"
          placeholder="Your name"
          required
          maxLength={30}
          value={name.value}
          onInput={(event) => (name.value = event.currentTarget.value)}
        />
        <button class="solid" aria-disabled={busy.value}>
          Enter
        </button>
      </div>
      <Note>Residents will remember you. Give the same name to come back.</Note>
      <Trouble text={trouble.value} />
    </form>
  );
}
