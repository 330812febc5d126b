import { type Terms, terms } from "../../town/interviews";
import { atPresent, scene } from "../../town/playback";

const MOST_OTHERS = 19;

const settle = (change: Partial<Terms>) => (terms.value = { ...terms.value, ...change });

/** Who is asking, who else is asked, and what is to come of it. */
export function TermsForm({ name }: { name: string }) {
  const { interviewer, role, trust, remember } = terms.value;
  const others = terms.value.others.filter((other) => other !== name);
  const free = (scene.value?.residents ?? [])
    .map((resident) => resident.name)
    .filter((other) => other !== name && !others.includes(other));
  return (
    <div class="terms">
      <div class="field">
        <input
          dir="auto"
          aria-label="Interviewer’s name"
          placeholder="Your name"
          maxLength={100}
          value={interviewer}
          onInput={(event) => settle({ interviewer: event.currentTarget.value })}
        />
        <input
          dir="auto"
          aria-label="Interviewer’s role"
          placeholder="Your role: a reporter"
          maxLength={100}
          value={role}
          onInput={(event) => settle({ role: event.currentTarget.value })}
        />
      </div>
      <div class="chips">
        {others.map((other) => (
          <button
            key={other}
            aria-label={`Leave out ${other}`}
            onClick={() => settle({ others: others.filter((one) => one !== other) })}
          >
            {other} ×
          </button>
        ))}
        <select
          aria-label="Add a resident"
          hidden={!free.length || others.length >= MOST_OTHERS}
          value=""
          onChange={(event) => settle({ others: [...others, event.currentTarget.value] })}
        >
          <option value="">Add a resident…</option>
          {free.map((other) => (
            <option key={other}>{other}</option>
          ))}
        </select>
      </div>
      <label>
        <input type="checkbox" checked={trust} onChange={() => settle({ trust: !trust })} />
        Show trust after each turn
      </label>
      <label>
        <input
          type="checkbox"
          disabled={!atPresent.value}
          checked={remember && atPresent.value}
          onChange={() => settle({ remember: !remember })}
        />
        Let it be remembered{!atPresent.value && " (only at the town’s present)"}
      </label>
    </div>
  );
}
