import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Intent, Person } from "../../play/api";
import { addressed, company, EVERYONE, trading } from "../../play/company";
import { around, attempt, known } from "../../play/player";
import { firstName } from "../../town/town";
import { capitalised, Note } from "../parts";
import { Company } from "./Company";

const CREDIT_DAYS = [1, 3, 7];

export function Trade() {
  const person = company.value;
  useEffect(() => {
    trading.value = true;
    return () => void (trading.value = false);
  }, []);
  return (
    <>
      <Company />
      {addressed.value === EVERYONE && <Note>Choose whom to trade with.</Note>}
      {person && <Dealings key={person.name} person={person} />}
    </>
  );
}

function Dealings({ person: { name: to, player, sells, buys } }: { person: Person }) {
  const [money, held] = [known.value?.money ?? "", around.value?.inventory ?? {}];
  const days = useSignal(0);
  const credit = days.value ? { due_in_hours: 24 * days.value } : {};
  const [wares, wants] = [Object.entries(sells), Object.entries(buys)];
  const mine = Object.entries(held).filter(([, count]) => count > 0);
  return (
    <>
      {!player && <h3>{firstName(to)} sells</h3>}
      {!player && !wares.length && <Note>Nothing, to you, just now.</Note>}
      {wares.map(([good, { count, price }]) => (
        <Deal
          key={good}
          verb="Buy"
          good={good}
          terms={`${price} ${money} each · has ${count}`}
          most={count}
          intent={(n) => {
            return {
              kind: "trade",
              to,
              give: { [money]: n * price },
              take: { [good]: n },
              ...credit,
            };
          }}
        />
      ))}
      {wares.length > 0 && (
        <label class="credit">
          Pay
          <select
            value={days.value}
            onChange={(event) => (days.value = Number(event.currentTarget.value))}
          >
            <option value={0}>now</option>
            {CREDIT_DAYS.map((n) => (
              <option
                key={n}
                value={n}
              >{`within ${n === 1 ? "a day" : `${n} days`}, on credit`}</option>
            ))}
          </select>
        </label>
      )}
      {wants.length > 0 && <h3>{firstName(to)} buys</h3>}
      {wants.map(([good, { count, price }]) => (
        <Deal
          key={good}
          verb="Sell"
          good={good}
          terms={`${price} ${money} each · wants ${count}`}
          most={Math.min(count, held[good] ?? 0)}
          intent={(n) => ({ kind: "trade", to, give: { [good]: n }, take: { [money]: n * price } })}
        />
      ))}
      {mine.length > 0 && <h3>Give to {firstName(to)}</h3>}
      {mine.map(([good, count]) => {
        const debts = around.value?.owes.filter((debt) => debt.to === to && debt.good === good);
        const owed = debts?.reduce((sum, debt) => sum + debt.count, 0) ?? 0;
        return (
          <Deal
            key={good}
            verb="Give"
            good={good}
            terms={`you have ${count}${owed ? `, and owe ${owed}` : ""}`}
            most={count}
            intent={(n) => ({ kind: "give", to, goods: { [good]: n } })}
          />
        );
      })}
    </>
  );
}

interface DealProps {
  verb: string;
  good: string;
  terms: string;
  most: number;
  intent: (count: number) => Intent;
}

/** The town can answer between the two clicks of a double click. */
function once(event: MouseEvent): void {
  if (event.detail > 1) event.preventDefault();
}

function Deal({ verb, good, terms, most, intent }: DealProps) {
  const [count, busy] = [useSignal("1"), useSignal(false)];
  const submit = async (event: Event) => {
    event.preventDefault();
    if (busy.value) return;
    busy.value = true;
    await attempt(intent(Number(count.value)));
    busy.value = false;
  };
  return (
    <form class="field deal" onSubmit={(event) => void submit(event)}>
      <span>
        <b>{capitalised(good)}</b>
        <small>{terms}</small>
      </span>
      {most ? (
        <>
          <input
            type="number"
            aria-label={`How much ${good} to ${verb.toLowerCase()}`}
            required
            min={1}
            max={most}
            value={count.value}
            onInput={(event) => (count.value = event.currentTarget.value)}
          />
          <button
            class="solid"
            aria-label={`${verb} ${good}`}
            aria-disabled={busy.value}
            onClick={once}
          >
            {verb}
          </button>
        </>
      ) : (
        <small>You have none</small>
      )}
    </form>
  );
}
