import { addressed, EVERYONE, SAYING } from "../../play/company";
import { me, say, writing } from "../../play/player";
import { stay } from "../../play/stay";
import { firstName } from "../../town/town";
import { Passage, Said } from "../parts";
import { Saying } from "../Saying";
import { Company } from "./Company";

const LONGEST_SAYING = 300;

export function Talk() {
  const [{ account, log }, to] = [stay.value, addressed.value];
  return (
    <div class="talk">
      <Company orEveryone />
      <div class="heard" tabIndex={0} aria-label="What you have heard" role="group">
        <div>
          {account.length > 0 && (
            <div class="card account">
              <h3>While you were away</h3>
              {account.map((text) => (
                <Passage key={text} text={text} />
              ))}
            </div>
          )}
          <div role="log">
            {log.map(({ id, who, text }) => (
              <Heard key={id} who={who} text={text} />
            ))}
          </div>
          {/* Outside the log, or a screen reader would begin the reply again at each word. */}
          {[...writing.value].map(([reply, { who, text }]) => (
            <Heard key={reply} who={who} text={`${text}…`} />
          ))}
        </div>
      </div>
      <Saying
        field={SAYING}
        label="What you say"
        placeholder={to ? `Say to ${to === EVERYONE ? "everyone" : firstName(to)}…` : "Say…"}
        button="Say"
        waiting=""
        longest={LONGEST_SAYING}
        say={say}
      />
    </div>
  );
}

/** So that nothing said or done is missed on another tab. */
export function Latest() {
  const entry = stay.value.log.at(-1);
  return <div role="status">{entry && <Heard who={entry.who} text={entry.text} />}</div>;
}

function Heard({ who, text }: { who?: string; text: string }) {
  if (!who) return <p class="note">{text}</p>;
  return <Said who={who} text={text} reply={who === me.value} named={who !== me.value} />;
}
