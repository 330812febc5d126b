import { sayMoment } from "../../town/calendar";
import { revision } from "../../town/present";
import type { Bill, Spending } from "../../town/records";
import { read } from "../../town/server";
import { Awaited, counted, Note } from "../parts";
import { useReading } from "../reading";

const brief = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 });
const tokens = (spent: Spending) => spent.input_tokens + spent.output_tokens;

function dollars({ cost_usd: cost }: Spending): string {
  if (cost === null) return "unknown";
  return cost ? `$${cost.toFixed(cost < 1 ? 4 : 2)}` : "$0";
}

export function Cost() {
  const reading = useReading(() => read<Bill>("bill.json"), "", revision.value);
  const bill = reading.value;
  if (!bill) return <Awaited reading={reading} what="the bill" />;
  const tasks = Object.entries(bill.by_task).sort(([, a], [, b]) => tokens(b) - tokens(a));
  const most = Math.max(1, ...tasks.map(([, spent]) => tokens(spent)));
  return (
    <>
      <dl class="totals">
        {Object.entries({
          calls: bill.calls.toLocaleString("en"),
          tokens: brief.format(tokens(bill)),
          cost: dollars(bill),
        }).map(([name, figure]) => (
          <div key={name} class="card">
            <dt>{name}</dt>
            <dd>{figure}</dd>
          </div>
        ))}
      </dl>
      <Note>
        On {bill.models.join(", ")}, up to {sayMoment(bill.time)}.{" "}
        {counted(bill.remembered, "question")} needed no call, and {bill.fallbacks} fell back to a
        default.
      </Note>
      <table hidden={!tasks.length}>
        <thead>
          <tr>
            {["Task", "Calls", "Tokens", "Cost"].map((title) => (
              <th key={title}>{title}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {tasks.map(([task, spent]) => (
            <tr key={task}>
              <th scope="row">
                {task.replaceAll("_", " ")}
                <i style={{ width: `${(100 * tokens(spent)) / most}%` }} />
              </th>
              <td>{spent.calls.toLocaleString("en")}</td>
              <td>{brief.format(tokens(spent))}</td>
              <td>{dollars(spent)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}
