import type { Chosen, Reason } from "../../town/records";
import { Odds } from "../Odds";
import { Moment, Passage } from "../parts";
import { origin } from "./mind";

const isChosen = (reason: Reason): reason is Reason & Chosen => !!reason.options;

/** Each thing with what it rests on beneath it. */
export function Reasons({ reasons }: { reasons: Reason[] }) {
  return (
    <ul class="tree">
      {reasons.map((reason, n) => (
        <li key={n}>
          <div class="reason" data-kind={reason.kind}>
            <small>
              <span class="origin">{origin(reason)}</span>{" "}
              {reason.time !== null && <Moment time={reason.time} />}
            </small>
            <Passage text={reason.question ?? reason.text} />
            {isChosen(reason) && <Odds made={reason} />}
          </div>
          {reason.because.length > 0 && <Reasons reasons={reason.because} />}
        </li>
      ))}
    </ul>
  );
}
