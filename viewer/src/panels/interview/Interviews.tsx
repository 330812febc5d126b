import { sayMoment } from "../../town/calendar";
import { coming, end, type Interview, interviews } from "../../town/interviews";
import { isLeftBehind, openWith, put } from "../../town/interviews";
import { addressOf } from "../../town/server";
import { firstName } from "../../town/town";
import { counted, listed, Moment, Note } from "../parts";
import { Saying } from "../Saying";
import { Feedback } from "./Feedback";
import { TermsForm } from "./TermsForm";
import { Transcript, TrustByTurn } from "./Transcript";

const OPENERS = ["Who are you?", "What are your plans today?", "Have you heard any news?"];

/** Those that a resident has sat in, and the way to go on with one or begin another. */
export function Interviews({ name }: { name: string }) {
  const [open, first] = [openWith(name), firstName(name)];
  const earlier = interviews.value.filter(
    ({ residents, over, turns }) => over && turns.length && residents.includes(name),
  );
  const goesOn = open && !isLeftBehind(open);
  return (
    <>
      <h3>Interview</h3>
      <Note>
        {first} is software: a language model answers from what {first} remembered at the moment on
        show, and can be wrong.
      </Note>
      {earlier.map((interview) => (
        <details key={interview.id} class="card earlier">
          <summary>
            {counted(interview.turns.length, "question")} on{" "}
            {sayMoment(interview.turns[0]?.replies[0]?.time ?? 0)}
          </summary>
          <Transcript interview={interview} />
          <Afterwards interview={interview} />
        </details>
      ))}
      {open && <Heading interview={open} />}
      {open && <Transcript key={open.id} interview={open} />}
      {open && !goesOn && (
        <Note>The clock has been moved, so your next question begins another interview.</Note>
      )}
      {!goesOn && <TermsForm name={name} />}
      <Saying
        field={`question ${name}`}
        label="Question"
        placeholder={`Ask ${goesOn && open.residents.length > 1 ? "them all, or one by name" : first}…`}
        button="Ask"
        waiting={open?.turns.length ? "" : "The first answer may wait for the model to load."}
        offers={open ? [] : OPENERS}
        say={(question) => put(name, question)}
      />
      {open && open.turns.length > 0 && <Afterwards key={`after ${open.id}`} interview={open} />}
    </>
  );
}

function Heading({ interview }: { interview: Interview }) {
  const { interviewer, residents, at, remember, id } = interview;
  return (
    <p class="picker sitting">
      <span>
        <b>{interviewer}</b> with {listed(residents.map(firstName))},{" "}
        {at === null ? "at the present" : <Moment time={at} />}.{" "}
        {remember ? "It will be remembered." : "It leaves no trace."}
      </span>
      <button class="quiet" onClick={() => end(interview)}>
        {coming.value[id] ? "Stop" : "End"}
      </button>
    </p>
  );
}

function Afterwards({ interview }: { interview: Interview }) {
  return (
    <div class="afterwards">
      <TrustByTurn interview={interview} />
      <Feedback interview={interview} />
      <Note>
        Save the transcript as{" "}
        {["md", "csv", "jsonl"].map((format) => (
          <a
            key={format}
            download
            href={addressOf(`sessions/${interview.id}/transcript.${format}`).href}
          >
            .{format}
          </a>
        ))}
      </Note>
    </div>
  );
}
