import type { Reason } from "../../town/records";
import { Moment } from "../parts";
import { origin } from "./mind";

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
            <p>{reason.text}</p>
          </div>
          {reason.because.length > 0 && <Reasons reasons={reason.because} />}
        </li>
      ))}
    </ul>
  );
}
