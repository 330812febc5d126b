import { useComputed } from "@preact/signals";
import { forceCollide, forceLink, forceManyBody, forceSimulation, forceX, forceY } from "d3-force";
import { useMemo } from "preact/hooks";
import { colourOf, portrait } from "../../art/people";
import { selectResident } from "../../town/attention";
import { countUpTo } from "../../town/calendar";
import { now } from "../../town/playback";
import { revision } from "../../town/present";
import type { Tie } from "../../town/records";
import { read } from "../../town/server";
import { firstName } from "../../town/town";
import { Awaited, counted, Note } from "../parts";
import { useReading } from "../reading";
import { Curve } from "./Curve";
import { living } from "./living";

const SIDE = 360;
const MARGIN = 28;

let latest: { revision: number; ties: Tie[] } | undefined;

/** They take long to find in an old town, and every resident's panel shows them. */
async function readTies(): Promise<Tie[]> {
  if (latest?.revision !== revision.value) {
    latest = { revision: revision.value, ties: await read<Tie[]>("acquaintances.json") };
  }
  return latest.ties;
}

export const useTies = () => useReading(readTies, "", revision.value);

export function Ties() {
  const ties = useTies();
  if (!ties.value) return <Awaited reading={ties} what="who knows whom" />;
  const here = ties.value.filter((tie) => tie.residents.every((name) => living.value.has(name)));
  const weight = here.reduce((sum, tie) => sum + (tie.talked === null ? 1 : 2), 0);
  return <Graph key={`${weight} ${[...living.value].join()}`} ties={here} />;
}

function Graph({ ties }: { ties: Tie[] }) {
  const residents = living.value;
  const places = useMemo(() => layOut(ties), []);
  // Counts are watched, so that the graph is drawn again only when it changes.
  const count = useComputed(() => countUpTo(ties, now.value)).value;
  const hasTalked = ({ talked }: Tie, time: number) => talked !== null && talked <= time;
  const talkers = useComputed(() => ties.filter((tie) => hasTalked(tie, now.value)).length).value;
  const pairs = (residents.size * (residents.size - 1)) / 2;
  const radius = Math.max(3, Math.min(15, 65 / Math.sqrt(residents.size)));
  return (
    <>
      <p class="figure">
        <b>{counted(count, "pair")}</b> of {pairs.toLocaleString("en")} know each other, and{" "}
        {talkers} {talkers === 1 ? "has" : "have"} talked
      </p>
      <svg class="graph" viewBox={`0 0 ${SIDE} ${SIDE}`} role="img" aria-label="Who knows whom">
        {ties.slice(0, count).map((tie, n) => {
          const [a, b] = tie.residents;
          const how = hasTalked(tie, now.peek()) ? "talked" : tie.how;
          const [from, to] = [places.get(a), places.get(b)];
          return <line key={n} class={how} x1={from?.x} y1={from?.y} x2={to?.x} y2={to?.y} />;
        })}
        {[...places].map(([name, { x, y }]) => (
          <g key={name} transform={`translate(${x} ${y})`} onClick={() => selectResident(name)}>
            <title>{name}</title>
            <circle r={radius} style={{ "--tint": colourOf(name) }} />
            <image href={portrait(name)} x={-radius * 0.8} y={-radius * 0.9} width={radius * 1.6} />
            {radius > 8 && <text y={radius + 10}>{firstName(name)}</text>}
          </g>
        ))}
      </svg>
      <p class="legend">
        <span class="seeded">from the start</span>
        <span class="talked">talked</span>
        <span class="met">have seen each other</span>
      </p>
      {ties.length ? (
        <Curve
          times={ties.map((tie) => tie.time)}
          most={ties.length}
          label="Pairs who know each other"
        />
      ) : (
        <Note>Nobody has met yet.</Note>
      )}
    </>
  );
}

/** By every close tie that there will ever be, so that people keep still while time passes. */
function layOut(ties: Tie[]): Map<string, { x: number; y: number }> {
  const nodes = [...living.value].map((id) => ({ id, x: NaN, y: NaN }));
  const links = ties
    .filter(({ how, talked }) => how !== "met" || talked !== null)
    .map(({ residents: [source, target] }) => ({ source, target }));
  forceSimulation(nodes)
    .force(
      "ties",
      forceLink<(typeof nodes)[number], (typeof links)[number]>(links)
        .id(({ id }) => id)
        .distance(70),
    )
    .force("apart", forceManyBody().strength(-220))
    .force("room", forceCollide(30))
    .force("x", forceX())
    .force("y", forceY())
    .stop()
    .tick(nodes.length > 200 ? 60 : 250);
  const fitted = (axis: "x" | "y") => {
    const values = nodes.map((node) => node[axis]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    return (value: number) =>
      MARGIN + (SIDE - 2 * MARGIN) * (high > low ? (value - low) / (high - low) : 0.5);
  };
  const [across, down] = [fitted("x"), fitted("y")];
  return new Map(nodes.map(({ id, x, y }) => [id, { x: across(x), y: down(y) }]));
}
