import { directionOf } from "../town/direction";
import type { Chosen } from "../town/records";
import { Note } from "./parts";

const UNWEIGHED: Record<string, string> = {
  model: "The model gave no odds.",
  routine: "Chosen by routine, with no model.",
  fallback: "The model gave no usable answer, so this is a default.",
};

interface Bar {
  label: string;
  /** From 0 to 1. */
  share: number;
  figure: string;
  marked: boolean;
}

export function Bars({ bars, mark }: { bars: Bar[]; mark: string }) {
  return (
    <ul class="bars">
      {bars.map(({ label, share, figure, marked }) => (
        <li key={label} class={marked ? "marked" : ""} style={{ "--share": `${100 * share}%` }}>
          <span dir={directionOf(label)}>{label}</span>
          {marked && <small>{mark}</small>}
          <b>{figure}</b>
        </li>
      ))}
    </ul>
  );
}

/** Each option of a choice, with how likely the model found it. */
export function Odds({ made: { options, choice, odds, by } }: { made: Chosen }) {
  const bars = options.map((label) => {
    const [share, marked] = [odds?.[label] ?? 0, label === choice];
    return { label, share, marked, figure: odds ? percent(share) : "" };
  });
  return (
    <>
      <Bars bars={bars} mark="chosen" />
      {!odds && <Note>{UNWEIGHED[by]}</Note>}
    </>
  );
}

export function percent(share: number): string {
  if (share > 0 && share < 0.005) return "<1%";
  return share < 1 && share >= 0.995 ? ">99%" : `${Math.round(100 * share)}%`;
}
