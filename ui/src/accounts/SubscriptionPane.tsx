import { useQueries } from "@tanstack/react-query";
import { Repeat } from "lucide-react";

import { readOf, write } from "../api/engine";
import type { SubscriptionView } from "../api/generated";
import { Moves } from "../components/Moves";
import { Pane } from "../components/Pane";
import { headlineText } from "../format/item";
import { useFormats } from "../format/locale";
import { capitalised, counted } from "../format/words";
import { LinkedPart } from "../ledger/RecordLinks";
import { useShell } from "../shell/context";

const MOST_SHOWN = 12;

/** A payment that the history shows to repeat, to accept or dismiss. */
export function SubscriptionPane({ subscription }: { subscription: SubscriptionView }) {
  const { report } = useShell();
  const formats = useFormats();
  const { id, like, repeats, next, records } = subscription;
  const latest = useQueries({
    queries: records.slice(0, MOST_SHOWN).map((record) => readOf("show_record", { id: record })),
  }).flatMap(({ data }) => data ?? []);
  const decide = (keep: boolean) => () => report(write("decide_subscription", { id, keep }));
  const moves = [
    { label: "Dismiss", key: "#", run: decide(false) },
    { label: "Accept", key: "a", run: decide(true), isMain: true },
  ];
  const facts = {
    Repeats: capitalised(repeats),
    Next: formats.day(next),
    Account: like.account,
    Category: like.category,
  };
  return (
    <Pane label="Suggestion" bar={<Moves moves={moves} />}>
      <section className="coming-head">
        <p className="kind">
          <Repeat aria-hidden />
          Suggested from {counted(records.length, "payment")}
        </p>
        <h2 dir="auto">{headlineText(like, formats)}</h2>
        <dl className="facts">
          {Object.entries(facts).map(
            ([label, value]) =>
              value && (
                <div key={label}>
                  <dt>{label}</dt>
                  <dd>{value}</dd>
                </div>
              ),
          )}
        </dl>
        <p className="quiet">
          Accept it to make it a repeating payment. If you dismiss it, it is not suggested again.
        </p>
      </section>
      <LinkedPart title="Latest payments" records={latest} look="dated" />
    </Pane>
  );
}
