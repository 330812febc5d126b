import { useEffect, useMemo, useRef } from "preact/hooks";
import { sayMoment } from "../../town/calendar";
import { coming, type Interview } from "../../town/interviews";
import type { Answer } from "../../town/records";
import { firstName } from "../../town/town";
import { Odds } from "../Odds";
import { counted, Note, Passage, Said, Words } from "../parts";
import { memoriesIn, useStream } from "../resident/mind";

export function Transcript({ interview }: { interview: Interview }) {
  const [next, foot] = [coming.value[interview.id], useRef<HTMLDivElement>(null)];
  const several = interview.residents.length > 1;
  useEffect(() => {
    if (!interview.over) foot.current?.scrollIntoView({ block: "nearest" });
  }, [next]);
  return (
    <div class="transcript">
      <div role="log">
        {interview.turns.map(({ question, replies }, turn) => (
          <div key={turn}>
            <Said text={question} reply />
            {replies.map((answer) => (
              <Reply key={answer.resident} {...{ interview, turn, answer }} />
            ))}
          </div>
        ))}
      </div>
      {/* Outside the log, or a screen reader would begin the answer again at each word. */}
      {next && (
        <div class="coming">
          <Said text={next.question} reply />
          {Object.entries(next.words).map(([who, words]) => (
            <Said key={who} who={who} named={several} text={`${words}…`} />
          ))}
          {!Object.keys(next.words).length && <Said text="…" />}
        </div>
      )}
      <div ref={foot} class="foot" />
    </div>
  );
}

function Reply({
  interview,
  turn,
  answer,
}: {
  interview: Interview;
  turn: number;
  answer: Answer;
}) {
  const { resident, trust, decisions, memories, sources } = answer;
  const before = trustOf(interview, resident, turn).at(-1);
  const moved = trust === null || before === undefined ? 0 : trust - before;
  const remarks = [
    interview.trust && trust !== null && `trust ${trust}${moved ? (moved > 0 ? " ▲" : " ▼") : ""}`,
    interview.trust && answer.confided && "told a confidence",
    answer.convinced && "was convinced",
  ].filter(Boolean);
  return (
    <div class="answer">
      <Said
        who={resident}
        named={interview.residents.length > 1}
        text={answer.answer ?? "(The model gave no usable answer.)"}
      />
      <details>
        <summary>
          {remarks.length > 0 && <b>{remarks.join(" · ")} · </b>}
          {sayMoment(answer.time)} · from {counted(memories.length, "memory", "memories")}
          {answer.by === "rule" && ", by rule"}
        </summary>
        <ul class="prompted">
          {memories.map(({ id, text }) => (
            <li key={id}>
              <Passage text={text} />
            </li>
          ))}
          {sources.map(({ title, text }) => (
            <li key={text}>
              <b>{title}:</b> <Words text={text} />
            </li>
          ))}
        </ul>
        {decisions.length > 0 && <Decisions answer={answer} />}
      </details>
    </div>
  );
}

function Decisions({ answer }: { answer: Answer }) {
  const stream = useStream(answer.resident).value;
  const memories = useMemo(() => memoriesIn(stream), [stream]);
  return (
    <>
      {answer.decisions.map((made, n) => (
        <div key={n} class="reason choice" data-kind="decision">
          <Passage text={made.question} />
          <Odds made={made} />
          <ul class="prompted">
            {made.memories
              .flatMap((id) => memories.get(id) ?? [])
              .map(({ id, text }) => (
                <li key={id}>
                  <Passage text={text} />
                </li>
              ))}
          </ul>
        </div>
      ))}
    </>
  );
}

export function TrustByTurn({ interview }: { interview: Interview }) {
  const followed = interview.residents.filter((name) => trustOf(interview, name).length);
  if (!followed.length) return null;
  return (
    <details class="trust" open={interview.trust}>
      <summary>Trust, turn by turn</summary>
      {followed.map((name) => (
        <Note key={name}>
          <b>{firstName(name)}:</b> {trustOf(interview, name).join(" → ")}
        </Note>
      ))}
    </details>
  );
}

/** After each of its answers before that turn. */
function trustOf({ turns }: Interview, name: string, before = Infinity): number[] {
  const answers = turns.slice(0, before).flatMap(({ replies }) => replies);
  return answers.flatMap(({ resident, trust }) => (resident === name ? (trust ?? []) : []));
}
