import "./reminders.css";

import { AlarmClock } from "lucide-react";
import { useState } from "react";

import { useRead, write } from "../api/engine";
import type { RecordView } from "../api/generated";
import { WhenSheet } from "../components/WhenSheet";
import { Button } from "../components/controls";
import { capitalised, firstLine } from "../format/words";
import { useKeys } from "../keys/useKeys";
import { useRecordActions } from "../ledger/useRecordActions";
import { useShell } from "../shell/context";

/** The latest reminder that has rung, above every view until it is dealt with. */
export function Reminders() {
  const { go, say, report } = useShell();
  const { data: all = [] } = useRead("reminders", {});
  const [isSnoozing, setSnoozing] = useState(false);
  const [first] = all;
  const dismiss = (some = all.slice(0, 1)) =>
    report(write("dismiss_reminders", { ids: some.map(({ id }) => id) }));
  const open = () =>
    go(
      first?.action
        ? { view: "actions", id: first.action }
        : { view: "inbox", id: first?.capture ?? undefined },
    );
  useKeys(first ? { "shift+o": open, "shift+h": () => setSnoozing(true), "shift+d": () => dismiss() } : {});
  if (!first) return null;

  const snooze = async (until: string) =>
    say({ text: (await write("dismiss_reminders", { ids: [first.id], until })).step, then: "undo" });
  return (
    <section className="banner" aria-label="Reminders">
      <AlarmClock aria-hidden />
      <p role="alert" className="clipped">
        <strong>{capitalised(firstLine(first.title))}</strong> <span className="quiet">{first.reason}</span>
      </p>
      <Button look="link" onClick={open}>
        Open
      </Button>
      {first.action && <Finish id={first.action} />}
      <Button look="link" onClick={() => setSnoozing(true)}>
        Snooze
      </Button>
      <Button look="link" onClick={() => dismiss()}>
        Dismiss
      </Button>
      {all.length > 1 && (
        <Button look="link" onClick={() => dismiss(all)}>
          Dismiss all {all.length}
        </Button>
      )}
      {isSnoozing && (
        <WhenSheet
          label="Remind me again"
          presets={["In 10 minutes", "In 1 hour", "In 3 hours", "Tomorrow"]}
          meaning="moment"
          onPick={snooze}
          onClose={() => setSnoozing(false)}
        />
      )}
    </section>
  );
}

function Finish({ id }: { id: string }) {
  const { data: record } = useRead("show_record", { id });
  return record && !record.job && <DoneButton record={record} />;
}

function DoneButton({ record }: { record: RecordView }) {
  return (
    <Button look="link" onClick={useRecordActions(record).toggleDone}>
      Done
    </Button>
  );
}
