import { ChartColumn, ChevronLeft, ChevronRight } from "lucide-react";
import { Suspense, lazy, useState } from "react";

import { inTurn, useRead } from "../api/engine";
import type { MonthTotals } from "../api/generated";
import { Empty } from "../components/Empty";
import { ListPane } from "../components/ListPane";
import { Segments } from "../components/Segments";
import { Button, IconButton } from "../components/controls";
import { addMonths, useFormats } from "../format/locale";
import { listed } from "../format/words";
import { useKeys } from "../keys/useKeys";
import { PlaceFilter } from "../ledger/PlaceFilter";
import { Split } from "../panes/Split";
import { useShell } from "../shell/context";
import { Breakdown, MonthsTable } from "./Breakdown";
import { Disputed } from "./Disputed";
import { TABS } from "./tabs";

const Chart = lazy(() => import("./Chart").then(({ Chart: chart }) => ({ default: chart })));

const ALL = "all";

/** Spending and income for a year of months, in one currency or in all of them converted. The place's id narrows it. */
export function Spending() {
  const { place, go, say, complain } = useShell();
  const formats = useFormats();
  const within = place.id;
  const now = addMonths(formats.today(), 0);
  const [{ month, last }, setMonths] = useState({ month: now, last: now });
  const [chosen, chooseCurrency] = useState<string>();
  const { data: report, error } = useRead("report", { month: last, within }, { keep: true });
  const home = report?.[0];
  const converted = home?.converted && { currency: home.currency, months: home.converted };
  const isConverted = converted !== undefined && !report?.some(({ currency }) => currency === chosen);
  const totals =
    (isConverted ? converted : undefined) ??
    report?.find(({ currency }) => currency === chosen) ??
    report?.find(({ months }) => months.some(isUsed)) ??
    report?.[0];
  const shown = totals?.months.find((own) => own.month === month);

  // The chart moves only when the month would leave it.
  const show = (next: string) =>
    setMonths({
      month: next,
      last: next > last ? next : next < addMonths(last, -11) ? addMonths(next, 11) : last,
    });
  const [earlier, later] = [() => show(addMonths(month, -1)), () => show(addMonths(month, 1))];
  useKeys({ arrowleft: earlier, k: earlier, arrowright: later, j: later });
  const save = () =>
    void inTurn("export_report", { within, save: true }).then(
      (path) => say({ text: `Saved ${path}` }),
      complain,
    );

  const isEmpty = month === now && !within && totals && !totals.months.some(isUsed);
  return (
    <Split isEmpty>
      <ListPane
        title="Money"
        tabs={TABS}
        error={error}
        tool={
          <Button look="link" onClick={save}>
            Save as CSV
          </Button>
        }
      />
      {isEmpty && (
        <Empty
          icon={ChartColumn}
          title="Nothing spent or earned in the last year"
          examples={[["lunch 12.50", "An expense, counted this month"]]}
        >
          Spending and income show here by month and category. Loans and transfers are not counted, and of a
          shared bill only your share is.
        </Empty>
      )}
      {!isEmpty && report && totals && (
        <div className="page spending">
          <header>
            <div className="stepper">
              <IconButton icon={ChevronLeft} label="Earlier month" onClick={earlier} />
              <h2 aria-live="polite">{formats.month(month)}</h2>
              <IconButton icon={ChevronRight} label="Later month" onClick={later} />
            </div>
            <PlaceFilter
              all="My totals"
              kinds={["thread", "bucket"]}
              value={within}
              onChange={(id) => go({ ...place, id })}
            />
            {report.length > 1 && (
              <Segments
                label="Currency"
                options={[
                  ...(converted ? [[ALL, `All in ${converted.currency}`] as const] : []),
                  ...report.map(({ currency }) => [currency, currency] as const),
                ]}
                value={isConverted ? ALL : totals.currency}
                onChange={chooseCurrency}
              />
            )}
            <dl className="totals">
              {(["spending", "income"] as const).map((kind) => (
                <div key={kind} data-kind={kind}>
                  <dt>{kind === "spending" ? "Spent" : "Earned"}</dt>
                  <dd className="balance">
                    {isConverted && Number(shown?.[kind]) !== 0 && "≈ "}
                    {shown && formats.money(shown[kind], totals.currency)}
                  </dd>
                </div>
              ))}
            </dl>
          </header>
          {shown?.disputed && <Disputed />}
          {shown?.without_rate && (
            <p className="quiet">
              Left out, because there is no exchange rate:{" "}
              {listed(
                shown.without_rate.map(
                  ({ kind, amount, currency }) => `${formats.money(amount, currency)} of ${kind}`,
                ),
              )}
              . Give the record or its thread a rate, or turn on reference rates in Settings.
            </p>
          )}
          <div className="chart" aria-hidden>
            <Suspense>
              <Chart totals={totals} month={month} onMonth={show} />
            </Suspense>
          </div>
          <MonthsTable totals={totals} />
          {shown && (
            <Breakdown
              key={`${month} ${within} ${totals.currency} ${isConverted}`}
              isConverted={isConverted}
              month={shown}
              currency={totals.currency}
              within={within}
            />
          )}
        </div>
      )}
    </Split>
  );
}

function isUsed({ categories, without_rate }: MonthTotals): boolean {
  return categories.length > 0 || without_rate !== undefined;
}
