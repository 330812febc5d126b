/** The small pieces that every panel is made of. */

import type { Signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { colourOf, portrait } from "../art/people";
import { revisit, selectResident } from "../town/attention";
import { sayMoment } from "../town/calendar";
import { directionOf } from "../town/direction";
import type { Seconds } from "../town/records";
import { firstName } from "../town/town";
import type { Reading } from "./reading";

const ICONS = {
  play: "M8 5v14l11-7z",
  pause: "M8 5v14M16 5v14",
  before: "M6 6v12M18 6l-8 6 8 6z",
  after: "M18 6v12M6 6l8 6-8 6z",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  whole: "M4 9V4h5M20 9V4h-5M4 15v5h5M20 15v5h-5",
  roof: "M3 12l9-8 9 8M6 10v10h12V10",
  back: "M14 6l-6 6 6 6",
  follow: "M12 3v3M12 18v3M3 12h3M18 12h3M12 6a6 6 0 100 12 6 6 0 000-12M12 12h.01",
};

interface IconButtonProps {
  icon: keyof typeof ICONS;
  label: string;
  onClick: () => void;
  pressed?: boolean;
  disabled?: boolean;
}

export function IconButton({ icon, label, onClick, pressed, disabled }: IconButtonProps) {
  return (
    <button
      class={`icon ${icon}`}
      title={label}
      aria-label={label}
      aria-pressed={pressed}
      {...{ onClick, disabled }}
    >
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d={ICONS[icon]} />
      </svg>
    </button>
  );
}

export function Face({ name }: { name: string }) {
  return <img class="face" src={portrait(name)} alt="" style={{ "--tint": colourOf(name) }} />;
}

export function Name({ name }: { name: string }) {
  return (
    <button class="name" dir="auto" onClick={() => selectResident(name)}>
      {name}
    </button>
  );
}

export function Names({ names }: { names: string[] }) {
  return (
    <span>
      {names.map((name, n) => (
        <>
          {n > 0 && (n < names.length - 1 ? ", " : " and ")}
          <Name name={name} />
        </>
      ))}
    </span>
  );
}

/** Words that a user or a model wrote, which may run from right to left. */
export function Words({ text }: { text: string }) {
  return <span dir={directionOf(text)}>{text}</span>;
}

export function Passage({ text }: { text: string }) {
  return <p dir={directionOf(text)}>{text}</p>;
}

export function Quoted({ text }: { text: string }) {
  return (
    <span class={`quoted ${directionOf(text)}`}>
      “<Words text={text} />”
    </span>
  );
}

interface SaidProps {
  text: string;
  who?: string;
  /** Whether the speaker's name is to be seen, and not only read out. */
  named?: boolean;
  reply?: boolean;
  /** It has not been said yet at the moment on show. */
  later?: boolean;
}

export function Said({ text, who, named, reply, later }: SaidProps) {
  return (
    <p class={`line${reply ? " reply" : ""}${later ? " later" : ""}`}>
      {who && <Face name={who} />}
      <span>
        {who && <b class={named ? "speaker" : "unseen"}>{firstName(who)}: </b>}
        <Words text={text} />
      </span>
    </p>
  );
}

/** A time that takes the map there. */
export function Moment({ time, place, go }: { time: Seconds; place?: string; go?: () => void }) {
  return (
    <button class="moment" title="Go to this moment" onClick={go ?? (() => revisit(time, place))}>
      {sayMoment(time)}
    </button>
  );
}

export function Note({ children }: { children: ComponentChildren }) {
  return <p class="note">{children}</p>;
}

export function Trouble({ text }: { text: string | undefined }) {
  return text ? (
    <p class="trouble" role="alert">
      {text}
    </p>
  ) : null;
}

/** What stands in for something that is still being read, or could not be. */
export function Awaited({ reading, what }: { reading: Reading<unknown>; what: string }) {
  if (reading.trouble) return <Trouble text={reading.trouble} />;
  return (
    <p class="note" role="status">
      Reading {what}…
    </p>
  );
}

export function More({ shown, total }: { shown: Signal<number>; total: number }) {
  if (shown.value >= total) return null;
  return (
    <button class="plain more" onClick={() => (shown.value *= 2)}>
      Show more
    </button>
  );
}

/** Whether a key is the input method's. Safari ends a composition before its last key, so marks that. */
export const isComposing = (event: KeyboardEvent) =>
  event.isComposing || (event as { keyCode: number }).keyCode === 229;

export const counted = (count: number, one: string, many = `${one}s`) =>
  `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
/** A good is named as a scenario has it, which may be in the plural. */
export const soMany = (count: number, good: string) =>
  `${count} ${count === 1 ? good.replace(/(?<!s)s$/, "") : good}`;
const list = new Intl.ListFormat("en-GB");
export const listed = (items: string[]) => list.format(items);
export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);
