import { ShieldCheck, TriangleAlert } from "lucide-react";

import type { FlagKind, FlagView } from "../api/generated";
import { Empty } from "../components/Empty";
import { KindIcon } from "../components/KindIcon";
import { ListPane } from "../components/ListPane";
import { Moves } from "../components/Moves";
import { Pane, Part } from "../components/Pane";
import { RowList } from "../components/RowList";
import { Button } from "../components/controls";
import { useCurrent } from "../components/useCurrent";
import { groupBy } from "../format/groupBy";
import { detailsText, headlineText } from "../format/item";
import { useFormats } from "../format/locale";
import { balanceWords } from "../money/Balances";
import { Split } from "../panes/Split";
import { placeOf, useShell } from "../shell/context";
import { IS_PHONE } from "../shell/device";
import { FlagNote } from "./FlagNote";
import { Sides } from "./Sides";
import { TOPICS, asksAboutPayment, billInQuestion, dismissalOf } from "./topics";
import { useFlagActions, useFlags } from "./useFlags";

const KINDS: Record<FlagKind, string> = {
  duplicate: "Duplicate",
  contradiction: "Contradiction",
  open_loop: "Left open",
  conflict: "Conflict",
};
const kindOf = (flag: FlagView) =>
  billInQuestion(flag) || asksAboutPayment(flag) ? "Question" : KINDS[flag.kind];
/** Of each topic. The rest move up as these are dealt with. */
const LOOPS_SHOWN = 25;

export function FlagsView() {
  const { place, go } = useShell();
  const { data, error } = useFlags();
  const { rows: flags, current } = useCurrent(data, place);
  return (
    <Split kind="queue" isEmpty={flags?.length === 0}>
      <ListPane
        title="AI Flags"
        error={error}
        tool={
          !IS_PHONE && (
            <Button look="link" onClick={() => go({ view: "settings" })}>
              Thresholds and mutes
            </Button>
          )
        }
      >
        {flags && current && (
          <RowList label="AI Flags" rows={flags} current={current.id}>
            {(flag) => (
              <div className="record-row flag-row">
                <TriangleAlert aria-hidden />
                <div>
                  {flag.message}
                  <p className="quiet">
                    {flag.capture ? `${kindOf(flag)} · still in the inbox` : kindOf(flag)}
                  </p>
                </div>
              </div>
            )}
          </RowList>
        )}
      </ListPane>
      {current && <FlagPane key={current.id} flag={current} />}
      {flags?.length === 0 && (
        <Empty icon={ShieldCheck} title="Nothing is flagged">
          A check on this device looks for duplicates, repayments that do not fit their debts, conflicts
          between your devices, and what has been left open too long. A flag changes nothing by itself.
        </Empty>
      )}
    </Split>
  );
}

function FlagPane({ flag }: { flag: FlagView }) {
  const { go } = useShell();
  const formats = useFormats();
  const { fix, dismiss, mute } = useFlagActions(flag);
  const bill = billInQuestion(flag);
  const others = [
    dismissalOf(flag) !== "" && {
      label: flag.loops ? "Dismiss them all" : dismissalOf(flag),
      key: "#",
      run: dismiss,
    },
    bill !== undefined &&
      flag.capture === undefined && { label: "Open the bill", key: "enter", run: () => go(placeOf(bill)) },
    flag.capture !== undefined && {
      label: "Review it",
      key: "enter",
      run: () => go({ view: "inbox", id: flag.capture }),
    },
  ];
  const fixes = flag.fixes.map(({ label }, index) => ({
    label,
    key: String(index + 1),
    run: () => fix(index),
    isMain: index === 0 && !flag.sides,
  }));
  const bar = (
    <>
      <p>Nothing changes until you choose.</p>
      <Moves moves={[...others, ...fixes]} inMenu={[...fixes, ...others.toReversed()]} />
    </>
  );
  return (
    <Pane label="Flag" bar={bar}>
      <section className="record-head">
        <p className="kind flagged">
          <TriangleAlert aria-hidden /> {kindOf(flag)}
        </p>
        <h2>{flag.message}</h2>
      </section>
      {flag.sides && <Sides flag={flag} onChoose={fix} />}
      {flag.kind === "conflict" ? null : flag.loops ? (
        [...groupBy(flag.loops, ({ topic }) => topic)].map(([topic, loops]) => (
          <Loops key={topic} loops={loops} />
        ))
      ) : (
        <>
          <Part title="In your ledger">
            {flag.records.map((record, at) => (
              <button
                type="button"
                className="flagged-record"
                key={record.id}
                onClick={() => go(placeOf(record))}
              >
                <KindIcon item={record} />
                <strong>{headlineText(record, formats)}</strong>
                <span className="quiet">
                  {[
                    ...(record.balances ?? []).map((balance) => balanceWords(balance, formats)),
                    detailsText(record, formats),
                    `recorded ${formats.moment(record.created_at)}`,
                    flag.sides && (at > 0 ? "the later one" : "the earlier one"),
                  ]
                    .filter(Boolean)
                    .join(" · ")}
                </span>
              </button>
            ))}
          </Part>
          <p className="mutes">
            <Button look="link" onClick={() => mute(false)}>
              Mute all of this kind
            </Button>
            {flag.thread && (
              <Button look="link" onClick={() => mute(true)}>
                Mute them in this thread
              </Button>
            )}
          </p>
        </>
      )}
    </Pane>
  );
}

function Loops({ loops }: { loops: FlagView[] }) {
  const first = loops[0] as FlagView;
  const { mute } = useFlagActions(first);
  const tool = (
    <Button look="link" onClick={() => mute(false)}>
      Mute these
    </Button>
  );
  return (
    <Part title={`${first.topic && TOPICS[first.topic]} · ${loops.length}`} tool={tool}>
      {loops.slice(0, LOOPS_SHOWN).map((loop) => (
        <FlagNote key={loop.id} flag={loop} canMute />
      ))}
    </Part>
  );
}
