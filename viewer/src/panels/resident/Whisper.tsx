import { signal } from "@preact/signals";
import { sayMoment } from "../../town/calendar";
import { draftOf } from "../../town/drafts";
import type { Seconds } from "../../town/records";
import { firstName, numberOf } from "../../town/town";
import { Note, Quoted, Words } from "../parts";
import { intervene, Saying } from "../Saying";

interface Taken {
  time: Seconds;
  understood: string;
  effects: string[];
}

// Kept outside the panel, so that an answer which arrives after a change of tab is not lost.
const whispers = signal<(Taken & { name: string; text: string })[]>([]);

export function Whisper({ name }: { name: string }) {
  const [first, field] = [firstName(name), `whisper ${name}`];
  const pending = draftOf(field).pending.value;
  const whisper = async (text: string) => {
    const taken = await intervene<Taken>("whisper", { resident: numberOf(name), text });
    whispers.value = [...whispers.value, { ...taken, name, text }];
  };
  return (
    <>
      <h3>Whisper</h3>
      <Note>
        Speak as {first}’s inner voice. It becomes a memory at the town’s present, and cannot be
        taken back.
      </Note>
      <div role="log">
        {whispers.value
          .filter((one) => one.name === name)
          .map(({ text, time, understood, effects }, n) => (
            <div key={n} class="card whisper">
              <b>
                <Quoted text={text} />
              </b>
              <small>
                Became a memory on {sayMoment(time)}. Understood as: <Words text={understood} />
              </small>
              {effects.map((effect) => (
                <p key={effect}>{effect}</p>
              ))}
            </div>
          ))}
      </div>
      {pending && (
        <div class="card whisper" aria-busy="true">
          <Quoted text={pending} />
        </div>
      )}
      <Saying
        field={field}
        label="Whisper"
        placeholder="You want to…"
        button="Whisper"
        waiting={`${first} is taking it in…`}
        say={whisper}
      />
    </>
  );
}
