import { draftOf } from "../../town/drafts";
import { askForFeedback, type Interview } from "../../town/interviews";
import type { Criterion } from "../../town/records";
import { explain, read } from "../../town/server";
import { Note, Passage, Quoted, Trouble } from "../parts";
import { useReading } from "../reading";

const asLine = ({ name, about }: Criterion) => (about ? `${name}: ${about}` : name);

function asCriterion(line: string): Criterion {
  const [name = "", ...about] = line.trim().split(": ");
  return { name, about: about.join(": ") };
}

/** A model's opinion of the interviewer, by a shipped rubric or by one that is typed in. */
export function Feedback({ interview }: { interview: Interview }) {
  const shipped = useReading(() => read<Record<string, Criterion[]>>("rubrics.json"), "").value;
  const { text, pending, trouble } = draftOf(`rubric ${interview.id}`);
  const submit = async (event: Event) => {
    event.preventDefault();
    if (pending.value) return;
    const criteria = text.value.split("\n").map(asCriterion);
    [pending.value, trouble.value] = [text.value, ""];
    const named = criteria.filter(({ name }) => name);
    trouble.value = await askForFeedback(interview, named).then(() => "", explain);
    pending.value = "";
  };
  return (
    <details class="feedback">
      <summary>Feedback on your questions</summary>
      <form class="saying" onSubmit={(event) => void submit(event)}>
        <textarea
          dir="auto"
          aria-label="Criteria"
          placeholder="One criterion on each line"
          required
          rows={3}
          value={text.value}
          onInput={(event) => (text.value = event.currentTarget.value)}
        />
        <div class="chips">
          {Object.entries(shipped ?? {}).map(([name, criteria]) => (
            <button
              key={name}
              type="button"
              onClick={() => (text.value = criteria.map(asLine).join("\n"))}
            >
              Use the rubric {name}
            </button>
          ))}
          <button class="solid" aria-disabled={!!pending.value}>
            {pending.value ? "Judging…" : "Give feedback"}
          </button>
        </div>
        <Trouble text={trouble.value} />
      </form>
      <div role="status">
        {interview.feedback && <Note>{interview.feedback.note}</Note>}
        {interview.feedback?.feedback.map(({ criterion, verdict, quote, comment }) => (
          <div key={criterion} class="card">
            <b>{criterion}:</b> {verdict ?? "no verdict"}
            <small>{quote && <Quoted text={quote} />}</small>
            <Passage text={comment ?? ""} />
          </div>
        ))}
      </div>
    </details>
  );
}
