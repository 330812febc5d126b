import { draftOf } from "../town/drafts";
import { abreast, goLive, playing, seek } from "../town/playback";
import { catchUp, isLive, present } from "../town/present";
import type { Seconds } from "../town/records";
import { ask, explain } from "../town/server";
import { Trouble } from "./parts";

interface Props {
  label: string;
  /** Names the draft, where one label serves for several. */
  field?: string;
  /** Words that stand before what is typed. */
  lead?: string;
  placeholder: string;
  button: string;
  /** Shown until `say` is done. */
  waiting: string;
  say: (text: string) => Promise<void>;
  /** Ready-made things to say. */
  offers?: string[];
  longest?: number;
}

/** A line of text that is sent to the town. It is given back if the town refuses it. */
export function Saying(props: Props) {
  const { label, placeholder, button, waiting, say, offers = [], longest = 1000 } = props;
  const { text, pending, trouble } = draftOf(props.field ?? label);
  async function send(words: string) {
    if (pending.value || !words.trim()) return;
    [pending.value, trouble.value] = [words, ""];
    if (text.value === words) text.value = "";
    try {
      await say(words.trim());
    } catch (error) {
      trouble.value = explain(error);
      text.value ||= words;
    }
    pending.value = "";
  }
  const submit = (event: Event) => {
    event.preventDefault();
    void send(text.value);
  };
  return (
    <form class="saying" onSubmit={submit}>
      <div class="field">
        {props.lead && <label aria-hidden="true">{props.lead}</label>}
        <input
          dir="auto"
          aria-label={label}
          placeholder={placeholder}
          maxLength={longest}
          value={text.value}
          onInput={(event) => (text.value = event.currentTarget.value)}
        />
        <button class="solid" aria-disabled={!!pending.value}>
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
        {pending.value && waiting}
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
  if (present.value.served || abreast.value) goLive();
  else seek(reply.time);
  playing.value &&= isLive();
  return reply;
}
