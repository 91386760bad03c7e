import { type ReactNode, useState } from "react";

import { useRead, writeApart } from "../api/engine";
import type { Erased, RecordView } from "../api/generated";
import { KindIcon } from "../components/KindIcon";
import { StackedForm } from "../components/StackedForm";
import { Button, Problem } from "../components/controls";
import { headlineText } from "../format/item";
import { useFormats } from "../format/locale";
import { counted, listed, quoted } from "../format/words";
import { useShell } from "../shell/context";
import "./erasing.css";

/** Of each list. A repeat can have hundreds of days. */
const MOST_SHOWN = 8;

/** The way to erase a capture or a record for good. */
export function EraseButton({ id }: { id: string }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button look="link" onClick={() => setOpen(true)}>
        Erase…
      </Button>
      {isOpen && <EraseSheet id={id} onClose={() => setOpen(false)} />}
    </>
  );
}

function EraseSheet({ id, onClose }: { id: string; onClose: () => void }) {
  const { say, go, place } = useShell();
  const [keepRecords, setKeepRecords] = useState(false);
  const [titles, setTitles] = useState<Record<string, string>>({});
  const [isErasing, setErasing] = useState(false);
  const request = { id, keep_records: keepRecords };
  const {
    data: plan,
    error,
    isPlaceholderData,
  } = useRead("erase", request, { keep: true, enabled: !isErasing });

  async function erase() {
    if (!plan || isPlaceholderData || error) throw new Error("Look at what would go first.");
    const changed = plan.kept.flatMap((record) => {
      // The days of a repeat share one line.
      const title = titles[record.title];
      return title === undefined ? [] : [{ id: record.id, title }];
    });
    setErasing(true);
    const { captures, records } = await writeApart("erase", {
      ...request,
      titles: changed,
      yes: true,
    }).finally(() => setErasing(false));
    go({ view: place.view, ...(place.tab !== undefined && { tab: place.tab }) });
    say({ text: `Erased ${counted(captures.length, "capture")} and ${counted(records.length, "record")}.` });
  }

  const mayKeep = keepRecords || error !== null || plan?.records.some(({ status }) => status !== "deleted");
  return (
    <StackedForm title="Erase for good" verb="Erase" isFinal onSubmit={erase} onClose={onClose}>
      <p>
        <strong>This cannot be undone.</strong> It also goes from search, history, backups and your other
        devices.
      </p>
      {mayKeep && (
        <label className="check">
          <input
            type="checkbox"
            checked={keepRecords}
            onChange={({ target }) => setKeepRecords(target.checked)}
          />
          Keep the records, and erase only the words, files and history
        </label>
      )}
      {error && !isErasing && <Problem>{error.message}</Problem>}
      {plan && !error && (
        <Plan plan={plan} titles={titles} onTitle={(old, title) => setTitles({ ...titles, [old]: title })} />
      )}
    </StackedForm>
  );
}

interface PlanProps {
  plan: Erased;
  /** By the title that a kept record has now. */
  titles: Record<string, string>;
  onTitle: (old: string, title: string) => void;
}

function Plan({ plan, titles, onTitle }: PlanProps) {
  const formats = useFormats();
  const line = (record: RecordView) => (
    <li key={record.id}>
      <KindIcon item={record} />
      <span className="clipped">{headlineText(record, formats)}</span>
    </li>
  );
  const going = [
    ...plan.captures.map(({ id, text }) => (
      <li key={id} className="words" dir="auto">
        {text}
      </li>
    )),
    ...plan.records.map(line),
    ...plan.files.map((name) => <li key={name}>The file {name}</li>),
    ...plan.lessons.map((words) => <li key={words}>What was learned about “{words}”</li>),
  ];
  const kept = [...new Map(plan.kept.map((record) => [record.title, record])).values()];
  return (
    <div className="erase-plan">
      <Part title="Goes" count={going.length}>
        {going.slice(0, MOST_SHOWN)}
        {going.length > MOST_SHOWN && <li className="quiet">and {going.length - MOST_SHOWN} more</li>}
      </Part>
      <Part title="Stays, under these titles" count={kept.length}>
        {kept.map((record) => (
          <li key={record.id}>
            <KindIcon item={record} />
            <textarea
              rows={1}
              aria-label={`Title of ${headlineText(record, formats)}`}
              value={titles[record.title] ?? record.title}
              onChange={({ target }) => onTitle(record.title, target.value)}
            />
          </li>
        ))}
      </Part>
      {plan.other_text.length > 0 && (
        <p className="quiet">
          Their other text stays too, unless you edit it first: {listed(plan.other_text.map(quoted))}.
        </p>
      )}
      {plan.names.length > 0 && <p className="quiet">These names stay: {listed(plan.names)}.</p>}
      <Part title="Other captures with the same words, which stay" count={plan.also_in.length}>
        {plan.also_in.map(({ id, text }) => (
          <li key={id} className="words" dir="auto">
            {text}
          </li>
        ))}
      </Part>
      <Part title="What erasing cannot reach" count={plan.limits.length}>
        {plan.limits.map((sentence) => (
          <li key={sentence} className="quiet">
            {sentence}
          </li>
        ))}
      </Part>
    </div>
  );
}

function Part({ title, count, children }: { title: string; count: number; children: ReactNode }) {
  return (
    count > 0 && (
      <section>
        <h3 className="eyebrow">{title}</h3>
        <ul>{children}</ul>
      </section>
    )
  );
}
