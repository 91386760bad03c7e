import "./accounts.css";

import { CalendarClock, Landmark, Repeat } from "lucide-react";
import { useMemo } from "react";

import { useRead } from "../api/engine";
import type { ComingUpView, ExpectedPayment, Forecast, SubscriptionView } from "../api/generated";
import { Empty } from "../components/Empty";
import { ListPane } from "../components/ListPane";
import { RowList } from "../components/RowList";
import { useCurrent } from "../components/useCurrent";
import { useFormats } from "../format/locale";
import { capitalised, firstLine } from "../format/words";
import { Detail } from "../ledger/Detail";
import { signedAmountOf, signedMoney } from "../money/signs";
import { TABS } from "../money/tabs";
import { Split } from "../panes/Split";
import { useShell } from "../shell/context";
import { FigureRow } from "./FigureRow";
import { ForecastPane, lastOf, overdraftOf } from "./ForecastPane";
import { SubscriptionPane } from "./SubscriptionPane";

type Row = { id: string } & (
  { forecast: Forecast } | { subscription: SubscriptionView } | { payment: ExpectedPayment }
);

/** The money that is due in the next 60 days, and what it would leave in each account. */
export function ComingUp() {
  const { place } = useShell();
  const formats = useFormats();
  const { data, error } = useRead("coming_up", {});
  const all = useMemo(() => data && rowsOf(data), [data]);
  const { rows, current } = useCurrent(all, place);
  function section(row: Row): string {
    if ("payment" in row) return `Due in ${formats.month(row.payment.day)}`;
    if ("subscription" in row) return "Found in your history";
    return `Expected on ${data && formats.dayOfMonth(data.until)}`;
  }
  return (
    <Split isEmpty={rows?.length === 0}>
      <ListPane title="Money" tabs={TABS} error={error}>
        {rows && current && (
          <RowList label="Coming up" rows={rows} current={current.id} section={section}>
            {(row) => <Line row={row} />}
          </RowList>
        )}
      </ListPane>
      {data && current && <Opened key={current.id} row={current} all={data} />}
      {rows?.length === 0 && (
        <Empty
          icon={CalendarClock}
          title="No money is due in the next 60 days"
          examples={[["pay rent 900 on the 1st of every month", "A payment that repeats"]]}
        >
          Payments that repeat show here, with what they would leave in each account. Subscriptions that are
          found in your history are suggested here too.
        </Empty>
      )}
    </Split>
  );
}

function rowsOf({ accounts, subscriptions, payments }: ComingUpView): Row[] {
  return [
    ...accounts.map((forecast) => ({ id: `${forecast.id}-${forecast.currency}`, forecast })),
    ...subscriptions.map((subscription) => ({ id: subscription.id, subscription })),
    ...payments.map((payment) => ({ id: `${payment.action ?? payment.suggestion}-${payment.day}`, payment })),
  ];
}

function Line({ row }: { row: Row }) {
  const formats = useFormats();
  if ("forecast" in row) {
    const { account, currency, lowest } = row.forecast;
    const [last, overdraft] = [lastOf(row.forecast), overdraftOf(row.forecast)];
    return (
      <FigureRow
        icon={Landmark}
        title={account}
        figure={formats.money(last.balance, currency)}
        warning={overdraft && `Below zero on ${formats.dayOfMonth(overdraft.day)}`}
        details={[lowest.balance !== last.balance && `Lowest ${formats.money(lowest.balance, currency)}`]}
      />
    );
  }
  if ("subscription" in row) {
    const { like, repeats } = row.subscription;
    return (
      <FigureRow
        icon={Repeat}
        title={capitalised(firstLine(like.title))}
        figure={signedAmountOf(like, formats) ?? ""}
        details={[capitalised(repeats), like.account]}
        isSuggested
      />
    );
  }
  const { title, day, amount, currency, account, suggestion } = row.payment;
  return (
    <FigureRow
      icon={suggestion ? Repeat : CalendarClock}
      title={capitalised(firstLine(title))}
      figure={signedMoney(amount, currency, formats)}
      details={[formats.day(day), suggestion && "Suggested", account]}
      isSuggested={suggestion !== null}
    />
  );
}

function Opened({ row, all }: { row: Row; all: ComingUpView }) {
  const action = "payment" in row ? row.payment.action : null;
  const { data: record } = useRead("show_record", { id: action ?? "" }, { enabled: action !== null });
  if ("forecast" in row) return <ForecastPane forecast={row.forecast} all={all} />;
  if (record) return <Detail record={record} />;
  const wanted = "payment" in row ? row.payment.suggestion : row.id;
  const subscription = all.subscriptions.find(({ id }) => id === wanted);
  return subscription && <SubscriptionPane subscription={subscription} />;
}
