import { Bar, BarChart, CartesianGrid, Rectangle, type RectangleProps, XAxis, YAxis } from "recharts";

import type { Totals } from "../api/generated";
import { AXIS } from "../components/axis";
import { useFormats } from "../format/locale";
import { type Period, touches } from "./period";

interface Props {
  totals: Totals;
  period: Period;
  onMonth: (month: string) => void;
}

/** For the eye only: the table beside it has the exact figures. */
export function Chart({ totals: { months, currency }, period, onMonth }: Props) {
  const formats = useFormats();
  const bars = months.map((own) => ({
    month: own.month,
    spending: Number(own.spending),
    income: Number(own.income),
  }));
  const isLit = (month = "") => touches(period, month);
  const shape = ({ index, ...bar }: RectangleProps & { index: number }) => (
    <Rectangle {...bar} radius={[3, 3, 0, 0]} fillOpacity={isLit(bars[index]?.month) ? 1 : 0.45} />
  );
  return (
    <BarChart
      responsive
      width="100%"
      height="100%"
      data={bars}
      barGap={2}
      accessibilityLayer={false}
      onClick={({ activeLabel }) => typeof activeLabel === "string" && onMonth(activeLabel)}
    >
      <CartesianGrid vertical={false} stroke="var(--line)" />
      <XAxis dataKey="month" interval="equidistantPreserveEnd" tickFormatter={formats.briefMonth} {...AXIS} />
      <YAxis
        width="auto"
        niceTicks="snap125"
        tickFormatter={(amount: number) => formats.roughly(amount, currency)}
        {...AXIS}
      />
      <Bar
        dataKey="spending"
        fill="var(--accent-fill)"
        shape={shape}
        maxBarSize={26}
        isAnimationActive={false}
      />
      <Bar dataKey="income" fill="var(--income)" shape={shape} maxBarSize={26} isAnimationActive={false} />
    </BarChart>
  );
}
