import { useSignal } from "@preact/signals";
import { goLive, playing, seek } from "../town/playback";
import { catchUp, isLive, present } from "../town/present";
import type { Seconds } from "../town/records";
import { ask, explain } from "../town/server";
import { Trouble } from "./parts";

interface Props {
  label: string;
  placeholder: string;
  button: string;
  /** Shown until `say` is done. */
  waiting: string;
  say: (text: string) => Promise<void>;
  /** Ready-made things to say. */
  offers?: string[];
  longest?: number;
}

/** A line of text that is sent to the town. It is kept if the town refuses it. */
export function Saying(props: Props) {
  const { label, placeholder, button, waiting, say, offers = [], longest = 1000 } = props;
  const [text, busy, trouble] = [useSignal(""), useSignal(false), useSignal("")];
  async function send(words: string) {
    if (busy.value || !words.trim()) return;
    [busy.value, trouble.value] = [true, ""];
    try {
      await say(words.trim());
      if (text.value === words) text.value = "";
    } catch (error) {
      trouble.value = explain(error);
    }
    busy.value = false;
  }
  const submit = (event: Event) => {
    event.preventDefault();
    void send(text.value);
  };
  return (
    <form class="saying" onSubmit={submit}>
      <div class="field">
        <input
          aria-label={label}
          placeholder={placeholder}
          maxLength={longest}
          value={text.value}
          onInput={(event) => (text.value = event.currentTarget.value)}
        />
        <button class="solid" aria-disabled={busy.value}>
          {button}
        </button>
      </div>
      <div class="chips">
        {offers.map((offer) => (
          <button type="button" key={offer} onClick={() => void send(offer)}>
            {offer}
          </button>
        ))}
      </div>
      <p class="note" role="status">
        {busy.value && waiting}
      </p>
      <Trouble text={trouble.value} />
    </form>
  );
}

/** A change always happens at the town's present, so the page goes there to show it. */
export async function intervene<Reply>(
  route: string,
  change: object,
): Promise<Reply & { time: Seconds }> {
  const reply = await ask<Reply & { time: Seconds }>(route, change);
  // The change is made, so a failure to read it back must not look like a refusal.
  await catchUp().catch(() => undefined);
  if (present.value.served) goLive();
  else seek(reply.time);
  playing.value &&= isLive();
  return reply;
}
