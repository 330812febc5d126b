import { useComputed, useSignal } from "@preact/signals";
import { emojiOfState } from "../../art/emoji";
import { countUpTo, HOUR } from "../../town/calendar";
import { now } from "../../town/playback";
import { chronicle } from "../../town/present";
import type { Happening } from "../../town/records";
import { arrivals, IDLE, linesOf, WITHHELD } from "../../town/scenes";
import { firstName, sayPlace, spots } from "../../town/town";
import { capitalised, Face, Moment, More, Name, Note } from "../parts";

/** What has happened up to the moment on show, newest first. */
export function Feed({ only }: { only?: (happening: Happening) => boolean }) {
  const shown = useSignal(12);
  const count = useComputed(() => countUpTo(chronicle.value, now.value)).value;
  const told = chronicle.value
    .slice(0, count)
    .filter(only ?? (({ kind }) => kind !== "reflection"));
  if (!told.length)
    return <Note>Nobody has spoken yet. Play on, or skip to the next conversation.</Note>;
  return (
    <>
      {told
        .slice(-shown.value)
        .reverse()
        .map((happening) =>
          happening.kind === "conversation" ? (
            <Conversation key={happening.id} talk={happening} />
          ) : (
            <Incident key={happening.id} happening={happening} />
          ),
        )}
      <More shown={shown} total={told.length} />
    </>
  );
}

function Conversation({ talk }: { talk: Happening }) {
  const names = talk.residents ?? [];
  // Only a count is watched, so the card is drawn again for a new line and not for every second.
  const said = useComputed(() => {
    const lines = arrivals.value ? linesOf(talk.conversation ?? 0, talk.time) : undefined;
    return lines?.length
      ? countUpTo(lines, now.value)
      : now.value > talk.time + HOUR && lines
        ? 0
        : -1;
  }).value;
  const lines = linesOf(talk.conversation ?? 0, talk.time)?.slice(0, Math.max(0, said)) ?? [];
  const heard = lines.filter(({ text }) => text !== WITHHELD);
  return (
    <article class="card conversation">
      <header>
        <span>
          {names.map((name, n) => (
            <>
              {n > 0 && " and "}
              <Name name={name} />
            </>
          ))}
        </span>
        <small>
          <Moment time={talk.time} place={talk.place} /> · {sayPlace(talk.place ?? "")}
        </small>
      </header>
      {heard.map(({ speaker, text }, n) => (
        <p key={n} class={speaker === names[0] ? "line" : "line reply"}>
          <Face name={speaker} />
          <span>
            <b class="unseen">{firstName(speaker)}: </b>
            {text}
          </span>
        </p>
      ))}
      {heard.length < lines.length && <Note>Private words are withheld.</Note>}
      {said < 0 && <Note>Their words are still to come.</Note>}
      {said === 0 && <Note>Nothing was said.</Note>}
    </article>
  );
}

function Incident({ happening }: { happening: Happening }) {
  const [emoji, words] = wordsFor(happening);
  const who =
    happening.kind === "object_state" ? undefined : (happening.resident ?? happening.player);
  return (
    <p class="incident">
      <span aria-hidden="true">{emoji}</span>
      <span>
        {who && <Name name={who} />} {words}{" "}
        <Moment time={happening.time} place={happening.object ?? happening.place} />
      </span>
    </p>
  );
}

const DEEDS: Record<string, string> = {
  election: "🗳️",
  feud: "⚔️",
  peace: "🕊️",
  price: "🏷️",
  tax_set: "💰",
};

function wordsFor({ kind, object = "", state = "", ...said }: Happening): [string, string] {
  const spot = spots.get(object);
  const thing = spot?.thing ? `the ${spot.thing} at ${spot.place.name}` : object;
  if (kind === "object_state" && state === IDLE)
    return ["🔧", capitalised(`${thing} is as usual again.`)];
  if (kind === "object_state") return [emojiOfState(state), capitalised(`${thing} is ${state}.`)];
  if (kind === "reaction")
    return ["👀", `saw that ${thing} was ${state}, and is ${said.activity ?? "reacting"}.`];
  if (kind === "appointment")
    return [
      "📅",
      `means to ${said.hosting ? "host" : "be at"} ${said.title || said.place || "a gathering"}.`,
    ];
  if (kind === "goal") return ["🎯", `has a new goal: ${said.goal ?? ""}`];
  if (kind === "whisper") return ["🤫", `heard a whisper: “${said.text ?? ""}”`];
  if (kind === "deed") return [DEEDS[said.deed ?? ""] ?? "📜", said.text ?? ""];
  if (kind === "happening") return ["❗", `At ${sayPlace(said.place ?? "")}: ${said.text ?? ""}`];
  if (kind === "player_entered") return ["🚪", "entered the town."];
  if (kind === "player_left") return ["🚪", "left the town."];
  if (kind === "town_changed") {
    const changes = {
      joined: "came to town",
      left: "left town",
      built: "opened",
      gone: "closed for good",
    };
    const told = (Object.keys(changes) as (keyof typeof changes)[]).flatMap((change) =>
      said[change]?.length ? `${said[change].join(", ")} ${changes[change]}.` : [],
    );
    return ["🧳", told.join(" ")];
  }
  const name = capitalised(kind.replaceAll("_", " "));
  return [kind === "announcement" ? "📣" : "•", said.text ? `${name}: “${said.text}”` : `${name}.`];
}
