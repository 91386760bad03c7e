import "./tab.css";

import { useState } from "react";

import { useRead } from "../api/engine";
import type { CostView, Tab, TabView } from "../api/generated";
import { Part } from "../components/Pane";
import { Button, Problem } from "../components/controls";
import { useCopy } from "../components/useCopy";
import { useKept } from "../components/useKept";
import { ratesOf } from "../format/item";
import { useFormats } from "../format/locale";
import { counted, listed } from "../format/words";
import { RecordLinks } from "../ledger/RecordLinks";
import { hintOf } from "../menu/offered";
import { useMoves } from "../menu/useMoves";
import { Disputed } from "../money/Disputed";
import { useShell } from "../shell/context";
import { Nets } from "./Nets";
import { Plan } from "./Plan";
import { PlanInSheet } from "./PlanInSheet";
import { SavePageSheet } from "./SavePageSheet";
import { isShared } from "./members";

/** What a thread has cost and, once other people are in it, who pays whom. `tab` has a plan for each currency. */
export function ThreadTab({ tab }: { tab: TabView }) {
  const formats = useFormats();
  const sum = (which: keyof CostView) =>
    listed(tab.costs.map((cost) => formats.money(cost[which], cost.currency)));
  if (tab.costs.length === 0 && !isShared(tab)) return null;
  return (
    <div className="thread-tab">
      {tab.costs.length > 0 && (
        <dl className="tab-costs">
          <div>
            <dt className="eyebrow">It cost</dt>
            <dd className="balance">{sum("total")}</dd>
          </div>
          {isShared(tab) && (
            <div>
              <dt className="eyebrow">It cost you</dt>
              <dd className="balance">{sum("mine")}</dd>
            </div>
          )}
        </dl>
      )}
      {tab.unknown_shares > 0 && (
        <p className="doubt">
          Your cost leaves out {counted(tab.unknown_shares, "bill")} in which your share is not known.
        </p>
      )}
      {tab.disputed && <Disputed />}
      {isShared(tab) && <Settling apart={tab} />}
    </div>
  );
}

function Settling({ apart }: { apart: TabView }) {
  const formats = useFormats();
  const { overview } = useShell();
  const copy = useCopy();
  const [open, setOpen] = useState<"currency" | "page">();
  const close = () => setOpen(undefined);
  const [chosen, choose] = useKept<Tab>(`tab ${apart.id}`);
  const request = chosen ?? { thread: apart.id };
  const { data, error } = useRead("tab", request);
  // A query keeps its last reply when it fails, and an outdated plan must not be paid.
  const tab = error ? undefined : data;

  const currencies = [...new Set(apart.nets.map(({ currency }) => currency))];
  const canConvert =
    apart.plan.length > 0 && (chosen !== undefined || currencies.some((code) => code !== overview.currency));
  const convert = {
    label: chosen ? `In ${chosen.plan_in}` : "In one currency",
    key: "i",
    run: () => setOpen("currency"),
  };
  const sharing = [
    { label: "Copy as text", key: "t", run: () => tab && copy(tab.text, `the tab of ${tab.name}`) },
    { label: "Save as a page", key: "shift+t", run: () => setOpen("page") },
  ];
  useMoves("open", [canConvert && { ...convert, label: "Plan in one currency" }, ...(tab ? sharing : [])]);
  const link = (move: typeof convert | (typeof sharing)[number]) => (
    <Button key={move.key} look="link" hint={hintOf(move)} onClick={() => void move.run()}>
      {move.label}
    </Button>
  );

  return (
    <>
      <Part title="Where everyone stands">
        <Nets tab={apart} />
      </Part>
      <Part title="To settle up" tool={canConvert && link(convert)}>
        {apart.needs_names.length > 0 && (
          <>
            <p className="doubt">There is no plan until everyone has a name. Name them in these bills:</p>
            <RecordLinks records={apart.needs_names} />
          </>
        )}
        {error && <Problem>{error.message}</Problem>}
        {tab && <Plan payments={tab.plan} tab={request} />}
        {tab && tab.rates.length > 0 && <p className="quiet">At {ratesOf(tab, formats)}</p>}
        {(tab ?? apart).plan.length + apart.needs_names.length === 0 && <p>Everyone is square.</p>}
        {tab && <p className="tab-sharing">{sharing.map(link)}</p>}
      </Part>
      {open === "currency" && (
        <PlanInSheet
          tab={request}
          currencies={[...new Set([...currencies, overview.currency])]}
          onChoose={choose}
          onClose={close}
        />
      )}
      {open === "page" && <SavePageSheet tab={request} onClose={close} />}
    </>
  );
}
