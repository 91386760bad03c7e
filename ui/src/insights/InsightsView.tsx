import "./insights.css";

import { CircleCheck, CircleX } from "lucide-react";
import { Suspense, lazy } from "react";

import { useRead } from "../api/engine";
import type { Figures, Ratio } from "../api/generated";
import { Problem } from "../components/controls";
import { durationOf } from "../format/item";
import { percent } from "./percent";

const Calibration = lazy(async () => ({ default: (await import("./Calibration")).Calibration }));

interface Measure {
  name: string;
  target: string;
  /** Unset while there is nothing to count. */
  found?: { value: string; basis: string; isMet: boolean };
}

/** How well suggestions and jobs are going, each beside its target. */
export function InsightsView() {
  const { data: figures, error } = useRead("insights", {});
  const share = (ratio: Ratio) => (ratio.of > 0 ? `${percent(ratio)}% of ${ratio.of}` : "–");
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls, and holds nothing else to focus
    <main className="settings insights" tabIndex={0}>
      <div>
        <header>
          <h1>Insights</h1>
          <p className="quiet">
            The last 90 days on this device. These figures hold none of your words, and go nowhere.
          </p>
        </header>
        {error && <Problem>{error.message}</Problem>}
        <ul className="measures">
          {figures &&
            measures(figures).map(({ name, target, found }) => (
              <li key={name}>
                <h2>{name}</h2>
                <p className="figure">{found?.value ?? "–"}</p>
                <p className="quiet">{found?.basis ?? "Nothing to count yet"}</p>
                <p className={found?.isMet === false ? "doubt" : "quiet"}>
                  {found?.isMet === true && <CircleCheck role="img" aria-label="Met" />}
                  {found?.isMet === false && <CircleX role="img" aria-label="Not met" />}
                  Target: {target}
                </p>
              </li>
            ))}
        </ul>
        {figures && figures.unedited.of > 0 && (
          <section>
            <h2 className="eyebrow">Accepted unedited, by the confidence shown</h2>
            <div className="calibration" aria-hidden>
              <Suspense>
                <Calibration bands={figures.bands} />
              </Suspense>
            </div>
            <table className="figure">
              <thead>
                <tr>
                  <th>Confidence</th>
                  <th data-series="built-in">Built-in</th>
                  <th data-series="others">Models and agents</th>
                </tr>
              </thead>
              <tbody>
                {figures.bands.map(({ from, to, built_in, others }) => (
                  <tr key={from}>
                    <td>
                      {from} to {to}%
                    </td>
                    <td>{share(built_in)}</td>
                    <td>{share(others)}</td>
                  </tr>
                ))}
              </tbody>
            </table>
          </section>
        )}
      </div>
    </main>
  );
}

function measures(figures: Figures): Measure[] {
  const { unedited, proofs_rejected, seconds_to_funding: seconds } = figures;
  const { disputes_with_questions: asked, disputes_by_hand: byHand } = figures;
  const of = (ratio: Ratio, noun: string, isMet: boolean) =>
    ratio.of > 0
      ? { value: `${percent(ratio)}%`, basis: `${ratio.count} of ${ratio.of} ${noun}`, isMet }
      : undefined;
  return [
    {
      name: "Accepted unedited",
      target: "over 70%",
      found: of(unedited, "suggestions", unedited.count > 0.7 * unedited.of),
    },
    {
      name: "From job to funding",
      target: "under 5 min",
      found:
        seconds === null
          ? undefined
          : {
              value: seconds < 60 ? `${seconds} s` : durationOf(Math.round(seconds / 60)),
              basis: "The median",
              isMet: seconds < 300,
            },
    },
    {
      name: "Proofs rejected",
      target: "under 5%",
      found: of(proofs_rejected, "proofs", proofs_rejected.count < 0.05 * proofs_rejected.of),
    },
    {
      name: "Disputes after questions",
      target: "under half of those by hand",
      found: of(
        asked,
        `jobs; ${byHand.count} of ${byHand.of} by hand`,
        asked.count === 0 || 2 * asked.count * byHand.of < byHand.count * asked.of,
      ),
    },
  ];
}
