import { company, me, say, writing } from "../../play/player";
import { stay } from "../../play/stay";
import { firstName } from "../../town/town";
import { Face } from "../parts";
import { Saying } from "../Saying";
import { Company } from "./Company";

const LONGEST_SAYING = 300;

export function Talk() {
  const [{ account, log }, to] = [stay.value, company.value?.name];
  const speak = (text: string) =>
    to ? say(to, text) : Promise.reject(new Error("Nobody is here to hear it."));
  return (
    <div class="talk">
      <Company />
      <div class="heard" tabIndex={0} aria-label="What you have heard" role="group">
        <div>
          {account.length > 0 && (
            <div class="card account">
              <h3>While you were away</h3>
              {account.map((text) => (
                <p key={text}>{text}</p>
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
        label="What you say"
        placeholder={to ? `Say to ${firstName(to)}…` : "Say…"}
        button="Say"
        waiting=""
        longest={LONGEST_SAYING}
        say={speak}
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
  return (
    <p class={who === me.value ? "line reply" : "line"}>
      <Face name={who} />
      <span>
        <b class={who === me.value ? "unseen" : ""}>{firstName(who)}: </b>
        {text}
      </span>
    </p>
  );
}
