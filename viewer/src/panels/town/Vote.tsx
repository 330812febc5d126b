import type { Happening } from "../../town/records";
import { firstName, sayPlace } from "../../town/town";
import { Bars } from "../Odds";
import { Face, Moment, Note, Words } from "../parts";
import { showChoice } from "../resident/mind";

/** A meeting's count, and each voter, whose name leads to the odds and memories behind its vote. */
export function Vote({ meeting }: { meeting: Happening }) {
  const { about = "", tally = {}, votes = [], time, place = "" } = meeting;
  const counts = Object.values(tally);
  const [most, total] = [Math.max(...counts), counts.reduce((a, b) => a + b, 0)];
  const tied = counts.filter((count) => count === most).length > 1;
  return (
    <article class="card vote">
      <header>
        <b>
          🗳️ <Words text={about} />
        </b>
        <small>
          <Moment time={time} place={place} /> · {sayPlace(place)}
        </small>
      </header>
      {Object.entries(tally).map(([label, count]) => (
        <div key={label} role="group" aria-label={label}>
          <Bars
            bars={[{ label, share: count / total, figure: `${count}`, marked: count === most }]}
            mark={tied ? "tied" : "carried"}
          />
          <div class="chips company">
            {votes
              .filter(({ choice }) => choice === label)
              .map(({ id, resident }) => (
                <button key={id} title={resident} onClick={() => showChoice(resident, id)}>
                  <Face name={resident} />
                  {firstName(resident)}
                </button>
              ))}
          </div>
        </div>
      ))}
      <Note>Choose a voter to see why.</Note>
    </article>
  );
}
