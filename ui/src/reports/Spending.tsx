import "./reports.css";

import { ChartColumn } from "lucide-react";
import { Suspense, lazy, useState } from "react";

import { inTurn, useRead } from "../api/engine";
import type { By, MonthTotals } from "../api/generated";
import { NotItemised } from "../budgets/NotItemised";
import { Empty } from "../components/Empty";
import { ListPane } from "../components/ListPane";
import { Segments } from "../components/Segments";
import { Button } from "../components/controls";
import { useKept } from "../components/useKept";
import { useFormats } from "../format/locale";
import { capitalised } from "../format/words";
import { useKeys } from "../keys/useKeys";
import { PlaceFilter } from "../ledger/PlaceFilter";
import { Disputed } from "../money/Disputed";
import { isZero } from "../money/sum";
import { TABS } from "../money/tabs";
import { Split } from "../panes/Split";
import { useShell } from "../shell/context";
import { Breakdown } from "./Breakdown";
import { DatesSheet } from "./DatesSheet";
import { MonthsTable } from "./MonthsTable";
import { Stepper } from "./Stepper";
import { WithoutRate } from "./WithoutRate";
import { periodWords, touches } from "./period";
import { type Figures, useFigures } from "./useFigures";
import { useReport } from "./useReport";

const Chart = lazy(() => import("./Chart").then(({ Chart: chart }) => ({ default: chart })));

const ALL = "all";
const WAYS: By[] = ["category", "group", "payee", "account", "thread", "month"];

/** Spending and income in any period, over a chart of twelve months. The place's id narrows it. */
export function Spending() {
  const { place, go, say, complain } = useShell();
  const formats = useFormats();
  const within = place.id;
  const report = useReport();
  const { length, period, by, compares } = report;
  const [isChoosingDates, setChoosingDates] = useState(false);
  const { currencies, totals, value, choose, only, error } = useCurrencies(report.last, within);
  const { asked, figures, error: failure } = useFigures({ ...period, by, within, currency: only });

  const lengths = {
    month: () => report.showMonth(),
    year: () => report.showYear(),
    dates: () => setChoosingDates(true),
  };
  useKeys({
    k: () => report.step(-1),
    j: () => report.step(1),
    m: lengths.month,
    y: lengths.year,
    d: lengths.dates,
    b: () => report.setBy(WAYS[WAYS.indexOf(by) + 1] ?? "category"),
    v: report.toggleComparing,
  });
  const save = () =>
    void inTurn("export_report", { within, save: true }).then(
      (path) => say({ text: `Saved ${path}` }),
      complain,
    );

  const isEmpty = report.isThisMonth && !within && totals && !totals.months.some(isUsed);
  return (
    <Split isEmpty>
      <ListPane
        title="Money"
        tabs={TABS}
        error={error ?? failure}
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
          shared bill only your share is.{" "}
          <Button look="link" onClick={lengths.dates}>
            Choose other dates
          </Button>
        </Empty>
      )}
      {!isEmpty && totals && (
        <div className="page spending">
          <header>
            <Stepper
              title={periodWords(period, length, formats)}
              unit={length === "dates" ? "period" : length}
              onStep={report.step}
            />
            <Segments
              label="Period"
              options={[
                ["month", "Month"],
                ["year", "Year"],
                ["dates", "Dates…"],
              ]}
              value={length}
              onChange={(next) => lengths[next]()}
            />
            <PlaceFilter
              all="My totals"
              kinds={["thread", "bucket"]}
              value={within}
              onChange={(id) => go({ ...place, id })}
            />
            {currencies.length > 1 && (
              <Segments label="Currency" options={currencies} value={value} onChange={choose} />
            )}
            {figures && <Sums figures={figures} compares={compares} />}
          </header>
          {totals.months.some(({ month, disputed }) => disputed && touches(period, month)) && <Disputed />}
          {!within && <NotItemised period={period} />}
          {figures && <WithoutRate amounts={Object.values(figures).flatMap((own) => own.without_rate)} />}
          {figures && compares && (
            <WithoutRate
              of="the year before"
              amounts={Object.values(figures).flatMap((own) => own.without_rate_before)}
            />
          )}
          <div className="chart" aria-hidden>
            <Suspense>
              <Chart totals={totals} period={period} onMonth={report.showMonth} />
            </Suspense>
          </div>
          <MonthsTable totals={totals} />
          <div className="report-ways">
            <Segments
              label="Show by"
              options={WAYS.map((way) => [way, capitalised(way)])}
              value={by}
              onChange={report.setBy}
            />
            <label className="check">
              <input type="checkbox" checked={compares} onChange={report.toggleComparing} />
              Compare with the year before
            </label>
          </div>
          {asked && figures && (
            <Breakdown key={JSON.stringify(asked)} question={asked} figures={figures} compares={compares} />
          )}
        </div>
      )}
      {isChoosingDates && (
        <DatesSheet period={period} onPick={report.showDates} onClose={() => setChoosingDates(false)} />
      )}
    </Split>
  );
}

/** The chart's months, in one currency or in all of them converted. */
function useCurrencies(last: string, within: string | undefined) {
  const [chosen, choose] = useKept<string>("report currency");
  const { data: all = [], error } = useRead("report", { month: last, within }, { keep: true });
  const [home] = all;
  const converted = home?.converted && { currency: home.currency, months: home.converted };
  const totals =
    all.find(({ currency }) => currency === chosen) ??
    converted ??
    all.find(({ months }) => months.some(isUsed)) ??
    home;
  return {
    error,
    totals,
    choose,
    currencies: [
      ...(converted ? [[ALL, `All in ${converted.currency}`] as const] : []),
      ...all.map(({ currency }) => [currency, currency] as const),
    ],
    value: !totals || totals === converted ? ALL : totals.currency,
    /** Unset for all of them, and then what has no rate is listed apart. */
    only: totals === (converted ?? home) ? undefined : totals?.currency,
  };
}

function Sums({ figures, compares }: { figures: Figures; compares: boolean }) {
  const formats = useFormats();
  return (
    <dl className="totals">
      {Object.entries(figures).map(([kind, { total, year_before: before, currency, is_converted }]) => (
        <div key={kind} data-kind={kind}>
          <dt>{kind === "spending" ? "Spent" : "Earned"}</dt>
          <dd className="balance">
            {is_converted && !isZero(total) && "≈ "}
            {formats.money(total, currency)}
          </dd>
          {compares && <dd className="quiet">{formats.money(before, currency)} the year before</dd>}
        </div>
      ))}
    </dl>
  );
}

function isUsed({ categories, without_rate, not_itemised }: MonthTotals): boolean {
  return categories.length > 0 || without_rate !== undefined || not_itemised !== undefined;
}
