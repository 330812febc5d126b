import { useSignal } from "@preact/signals";
import type { Outcome } from "../../play/api";
import { catchUp, chronicle } from "../../town/present";
import type { Happening } from "../../town/records";
import { addressOf, explain, sendOnce } from "../../town/server";
import { Trouble } from "../parts";
import { setsOut } from "../town/Incident";

const MOST_SHOWN = 2;

/** A game's own actions that await its word. With no game yet, its developer can give that. */
export function Attempts() {
  const waiting = new Map<number | undefined, Happening>();
  for (const happening of chronicle.value) {
    if (happening.kind === "action") waiting.set(happening.attempt, happening);
    else if (happening.kind === "outcome") waiting.delete(happening.attempt);
  }
  return (
    <div class="attempts" role="status">
      {[...waiting.values()].slice(-MOST_SHOWN).map((attempt) => (
        <Attempt key={attempt.id} attempt={attempt} />
      ))}
    </div>
  );
}

function Attempt({ attempt }: { attempt: Happening }) {
  const trouble = useSignal("");
  const report = async (done: boolean) => {
    const outcome = { kind: "outcome", id: attempt.attempt, done };
    try {
      const { accepted, words = "" } = await sendOnce<Outcome>(addressOf("outcomes"), outcome);
      trouble.value = accepted ? "" : words;
      await catchUp();
    } catch (error) {
      trouble.value = explain(error);
    }
  };
  return (
    <div class="card">
      <p>
        🎮 <b>{attempt.resident}</b> {setsOut(attempt)}.
      </p>
      <div class="chips">
        <small>Answer for the game:</small>
        <button onClick={() => void report(true)}>Done</button>
        <button onClick={() => void report(false)}>Not done</button>
      </div>
      <Trouble text={trouble.value} />
    </div>
  );
}
