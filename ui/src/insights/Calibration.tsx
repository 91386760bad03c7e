import { Bar, BarChart, CartesianGrid, XAxis, YAxis } from "recharts";

import type { Band } from "../api/generated";
import { AXIS } from "../components/axis";
import { percent } from "./percent";

/** For the eye only: the table under it has the exact figures. */
export function Calibration({ bands }: { bands: Band[] }) {
  const bars = bands.map(({ from, to, built_in, others }) => ({
    band: `${from}–${to}%`,
    builtIn: percent(built_in),
    others: percent(others),
  }));
  const bar = { radius: 3, maxBarSize: 34, isAnimationActive: false };
  return (
    <BarChart responsive width="100%" height="100%" data={bars} barGap={2} accessibilityLayer={false}>
      <CartesianGrid vertical={false} stroke="var(--line)" />
      <XAxis dataKey="band" {...AXIS} />
      <YAxis width="auto" domain={[0, 100]} unit="%" {...AXIS} />
      <Bar dataKey="builtIn" fill="var(--accent-fill)" {...bar} />
      <Bar dataKey="others" fill="var(--income)" {...bar} />
    </BarChart>
  );
}
