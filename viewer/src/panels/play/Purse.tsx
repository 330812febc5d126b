import { around, known } from "../../play/player";
import { sayMoment } from "../../town/calendar";
import { capitalised, Note, soMany } from "../parts";

export function Purse() {
  const held = Object.entries(around.value?.inventory ?? {}).filter(([, count]) => count > 0);
  const [debts, offices] = [around.value?.owes ?? [], known.value?.offices ?? []];
  return (
    <>
      <h3>You have</h3>
      {held.length ? (
        <p class="card">{held.map(([good, count]) => soMany(count, good)).join(", ")}</p>
      ) : (
        <Note>Nothing.</Note>
      )}
      <h3>You owe</h3>
      {debts.map(({ to, good, count, due, broken }, n) => (
        <p key={n} class="card">
          {soMany(count, good)} to {to}
          <small>
            {broken ? "Overdue since" : "Due"} {sayMoment(due)}
          </small>
        </p>
      ))}
      <Note>{debts.length ? "Giving what you owe pays it." : "Nothing."}</Note>
      {offices.length > 0 && <h3>Taxes</h3>}
      {offices.map(({ name, holder, tax, election }) => (
        <p key={name} class="card">
          {capitalised(name)}: {holder || "nobody"}, with a tax of {tax}%
          <small>Next election {sayMoment(election)}</small>
        </p>
      ))}
    </>
  );
}
