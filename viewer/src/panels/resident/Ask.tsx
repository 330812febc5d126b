import { signal } from "@preact/signals";
import { sayMoment } from "../../town/calendar";
import { horizon, now } from "../../town/playback";
import type { Answer, Seconds } from "../../town/records";
import { ask, toIso } from "../../town/server";
import { firstName, numberOf } from "../../town/town";
import { counted, Face, Note } from "../parts";
import { intervene, Saying } from "../Saying";

const MOST_EARLIER = 6;
const OPENERS = ["Who are you?", "What are your plans today?", "Have you heard any news?"];

interface Whisper {
  time: Seconds;
  effects: string[];
}

// Kept outside the panel, so that an answer which arrives after a change of tab is not lost.
const answers = signal<(Answer & { name: string })[]>([]);
const whispers = signal<(Whisper & { name: string; text: string })[]>([]);

export function Ask({ name }: { name: string }) {
  const [resident, first] = [numberOf(name), firstName(name)];
  const theirs = answers.value.filter((answer) => answer.name === name);
  const interview = async (text: string) => {
    const at = now.value >= horizon() ? null : now.value;
    // What was said at a later moment must not leak into an earlier one.
    const before = theirs.filter(({ time, answer }) => answer && time <= (at ?? Infinity));
    const earlier = before.slice(-MOST_EARLIER).map(({ question, answer }) => [question, answer]);
    const reply = await ask<Answer>("interview", { resident, text, earlier, at: at && toIso(at) });
    answers.value = [...answers.value, { ...reply, name }];
  };
  const whisper = async (text: string) => {
    const reply = await intervene<Whisper>("whisper", { resident, text });
    whispers.value = [...whispers.value, { ...reply, name, text }];
  };
  return (
    <>
      <h3>Interview</h3>
      <Note>
        {first} is software: a language model answers from what {first} remembered at the moment on
        show. The interview leaves no trace.
      </Note>
      <div role="log">
        {theirs.map((answer, n) => (
          <Exchange key={n} name={name} answer={answer} />
        ))}
      </div>
      <Saying
        label="Question"
        placeholder={`Ask ${first}…`}
        button="Ask"
        waiting={`${first} is thinking. The first answer may wait for the model to load.`}
        offers={theirs.length ? [] : OPENERS}
        say={interview}
      />
      <h3>Whisper</h3>
      <Note>
        Speak as {first}’s inner voice. It becomes a memory at the town’s present, and cannot be
        taken back.
      </Note>
      <div role="log">
        {whispers.value
          .filter((one) => one.name === name)
          .map(({ text, time, effects }, n) => (
            <div key={n} class="card whisper">
              <b>“{text}”</b>
              <small>Became a memory on {sayMoment(time)}</small>
              {effects.map((effect) => (
                <p key={effect}>{effect}</p>
              ))}
            </div>
          ))}
      </div>
      <Saying
        label="Whisper"
        placeholder="You want to…"
        button="Whisper"
        waiting={`${first} is taking it in…`}
        say={whisper}
      />
    </>
  );
}

function Exchange({ name, answer }: { name: string; answer: Answer }) {
  return (
    <div class="card conversation">
      <p class="line reply">
        <span>{answer.question}</span>
      </p>
      <p class="line">
        <Face name={name} />
        <span class="answer">
          {answer.by === "fallback" ? "(The model gave no usable answer.)" : answer.answer}
        </span>
      </p>
      <details>
        <summary>
          {sayMoment(answer.time)} · from {counted(answer.memories.length, "memory", "memories")}
          {answer.by === "rule" && ", by rule"}
        </summary>
        {answer.memories.map(({ id, text }) => (
          <Note key={id}>{text}</Note>
        ))}
      </details>
    </div>
  );
}
