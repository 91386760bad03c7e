import { Landmark } from "lucide-react";

import type { ComingUpView, ExpectedBalance, Forecast } from "../api/generated";
import { Moves } from "../components/Moves";
import { Pane, Part } from "../components/Pane";
import { useFormats } from "../format/locale";
import { capitalised, counted, firstLine, listed } from "../format/words";
import { isNegative } from "../money/signs";
import { placeOf, useShell } from "../shell/context";

export function lastOf({ balances, lowest }: Forecast): ExpectedBalance {
  return balances.at(-1) ?? lowest;
}

/** The first day below zero. An account that is there already, as a card usually is, has none. */
export function overdraftOf({ balances }: Forecast): ExpectedBalance | undefined {
  const first = balances.find(({ balance }) => isNegative(balance));
  return first === balances[0] ? undefined : first;
}

/** One account's expected balance, on each day that it changes. */
export function ForecastPane({ forecast, all }: { forecast: Forecast; all: ComingUpView }) {
  const { go } = useShell();
  const formats = useFormats();
  const { id, account, currency, balances, lowest } = forecast;
  const payments = all.payments.filter((own) => own.account === account && own.currency === currency);
  const unplaced = all.payments.filter((own) => own.account === null).length;
  const overdraft = overdraftOf(forecast);
  const [first = lowest] = balances;
  const last = lastOf(forecast);
  const dips = ![first.balance, last.balance].includes(lowest.balance);
  const figures = [
    ["Today", first] as const,
    ...(dips ? [[`Lowest, on ${formats.dayOfMonth(lowest.day)}`, lowest] as const] : []),
    [`On ${formats.dayOfMonth(all.until)}`, last] as const,
  ];
  const causes = (day: string) =>
    listed(payments.filter((own) => own.day === day).map(({ title }) => capitalised(firstLine(title))));
  const open = { label: "Open the account", key: "enter", run: () => go(placeOf({ kind: "account", id })) };
  return (
    <Pane label="Expected balance" bar={<Moves moves={[open]} />}>
      <section className="coming-head">
        <p className="kind">
          <Landmark aria-hidden />
          Expected balance
        </p>
        <h2 dir="auto">{account}</h2>
        <dl className="key-figures">
          {figures.map(([label, { balance }]) => (
            <div key={label}>
              <dt className="quiet">{label}</dt>
              <dd className="balance">{formats.money(balance, currency)}</dd>
            </div>
          ))}
        </dl>
        {overdraft && <p className="doubt">It goes below zero on {formats.fullDay(overdraft.day)}.</p>}
        {balances.length <= 1 && payments.length === 0 && (
          <p className="quiet">Nothing is due in this account. Payments that repeat would show here.</p>
        )}
        {payments.some(({ suggestion }) => suggestion) && (
          <p className="quiet">Suggested payments are counted until you dismiss them.</p>
        )}
        {unplaced > 0 && (
          <p className="quiet">
            This leaves out {counted(unplaced, "payment")} with no account. Give each an account, or make one
            account the default.
          </p>
        )}
      </section>
      {(payments.length > 0 || balances.length > 1) && (
        <Part title="Day by day">
          <table className="parts register">
            <thead>
              <tr>
                <th>Due</th>
                <th>Balance</th>
              </tr>
            </thead>
            <tbody>
              {balances.map(({ day, balance }, at) => (
                <tr key={day}>
                  <th scope="row">
                    <span className="quiet day">{at === 0 ? "Today" : formats.dayOfMonth(day)}</span>
                    <bdi>{causes(day) || (at > 0 && "Already recorded")}</bdi>
                  </th>
                  <td className="figure">{formats.money(balance, currency)}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </Part>
      )}
    </Pane>
  );
}
