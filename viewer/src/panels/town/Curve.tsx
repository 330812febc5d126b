import { sayMoment } from "../../town/calendar";
import { now, seek } from "../../town/playback";
import { present } from "../../town/present";
import type { Seconds } from "../../town/records";
import { town } from "../../town/town";

const [WIDTH, HEIGHT] = [360, 84];

/** How many of `times` have passed, over the town's whole history. A tap goes to that moment. */
export function Curve({ times, most, label }: { times: Seconds[]; most: number; label: string }) {
  const span = present.value.time - town.start || 1;
  const across = (time: Seconds) => (WIDTH * (time - town.start)) / span;
  const down = (count: number) => HEIGHT - ((HEIGHT - 4) * count) / most;
  const steps = `M0 ${HEIGHT}${times.map((time, n) => `H${across(time)}V${down(n + 1)}`).join("")}H${WIDTH}`;
  const go = (event: MouseEvent & { currentTarget: Element }) => {
    const { left, width } = event.currentTarget.getBoundingClientRect();
    seek(town.start + (span * (event.clientX - left)) / width);
  };
  return (
    <figure class="curve">
      <svg
        viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
        role="img"
        aria-label={`${label}, rising to ${times.length}`}
        onClick={go}
      >
        <path class="limit" d={`M0 ${down(most)}H${WIDTH}`} />
        <text x="2" y="17">
          {most}
        </text>
        <path class="area" d={`${steps}V${HEIGHT}z`} />
        <path class="steps" d={steps} />
        <path class="cursor" d={`M${across(now.value)} 0V${HEIGHT}`} />
      </svg>
      <figcaption>
        <span>{sayMoment(town.start)}</span>
        <span>{sayMoment(present.value.time)}</span>
      </figcaption>
    </figure>
  );
}
