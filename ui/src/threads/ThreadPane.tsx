import { useEffect, useState } from "react";

import { useRead } from "../api/engine";
import type { RecordView, Stage } from "../api/generated";
import { Moves } from "../components/Moves";
import { Pane, Part } from "../components/Pane";
import { Progress } from "../components/Progress";
import { Button } from "../components/controls";
import { RecordDock } from "../dock/Dock";
import { AddSheet } from "../ledger/AddByHand";
import { RecordHead } from "../ledger/RecordHead";
import { History, LinkedPart, RecordLinks } from "../ledger/RecordLinks";
import { WhyHere } from "../ledger/WhyHere";
import { useRecordActions } from "../ledger/useRecordActions";
import { useMoves } from "../menu/useMoves";
import { Assist } from "../models/Assist";
import { useShell } from "../shell/context";
import { PINS } from "../shell/device";
import { ThreadTab } from "../tab/ThreadTab";
import { isShared, membersOf } from "../tab/members";
import { Sections } from "./Sections";
import { sumOf } from "./progress";

/** A thread or a bucket, and everything that belongs to it. */
export function ThreadPane({ record }: { record: RecordView }) {
  const { go, type, complain, setThread } = useShell();
  const { edit, remove, togglePin } = useRecordActions(record);
  const { data: contents } = useRead("show_subject", { id: record.id });
  const [isEditing, setEditing] = useState(false);
  const [isAdding, setAdding] = useState(false);
  const isThread = record.kind === "thread";
  const { data: tab } = useRead("tab", { thread: record.id }, { enabled: isThread });
  const hasPlan = tab !== undefined && isShared(tab);
  useEffect(() => {
    setThread(record);
    return () => setThread(undefined);
  }, [record, setThread]);

  const stage = (value: Stage) => () => void edit([{ field: "stage", value }]).catch(complain);
  const moves = [
    { label: "Delete", key: "#", run: remove },
    { label: "Spending", key: "s", run: () => go({ view: "money", tab: "spending", id: record.id }) },
    record.stage === "active" && { label: "Pause", key: "p", run: stage("paused") },
    record.stage === "paused" && { label: "Resume", key: "p", run: stage("active") },
    isThread && { label: "Add a bill", key: "b", run: () => setAdding(true) },
    { label: "Edit", key: "enter", run: () => setEditing(true) },
    isThread && {
      label: record.stage === "done" ? "Reopen" : "Done",
      key: "d",
      run: stage(record.stage === "done" ? "active" : "done"),
    },
  ];
  const pin = {
    label: record.pinned ? `Unpin from ${PINS}` : `Pin in ${PINS}`,
    key: "shift+p",
    run: togglePin,
  };
  useMoves("select", [isThread && pin]);
  const actions = contents?.actions ?? [];
  const { sections = [] } = record;
  const progress = sections.length > 0 && (
    <Progress done={sumOf(sections, "done")} all={sumOf(sections, "all")} />
  );
  const next = isThread ? (actions.find(({ waiting }) => !waiting) ?? actions[0]) : undefined;
  return (
    <Pane
      label={isThread ? "Thread" : "Bucket"}
      bar={<Moves moves={moves} />}
      dock={<RecordDock record={record} placement="beside" />}
    >
      <RecordHead record={record} onEdited={isEditing && (() => setEditing(false))} />
      {tab && <ThreadTab tab={tab} />}
      {isThread && contents && (next || (record.stage !== "done" && !hasPlan)) && (
        <Part title="Next action" tool={progress}>
          {next ? (
            <div className="next-action">
              <RecordLinks records={[next]} />
            </div>
          ) : (
            <Button look="link" hint="C" onClick={() => type("")}>
              There is none. Capture one
            </Button>
          )}
        </Part>
      )}
      {record.stage === "active" && <Assist record={record} />}
      {sections.some(({ name }) => name) ? (
        <Sections thread={record.title} sections={sections} actions={actions} />
      ) : (
        <LinkedPart
          title={next ? "After that" : "Open actions"}
          records={actions.filter((action) => action !== next).slice(0, isThread ? undefined : 10)}
        />
      )}
      {/* The plan says who pays whom, and single debts beside it would seem to contradict it. */}
      <LinkedPart
        title="Still owed"
        records={contents?.debts.filter(({ amount }) => !hasPlan || !amount) ?? []}
      />
      <LinkedPart title={isThread ? "People" : "Threads"} records={contents?.linked ?? []} />
      <History id={record.id} title="Everything in it" />
      <RecordDock record={record} placement="inline" />
      {isThread && (
        <Button look="link" hint="Shift P" onClick={pin.run}>
          {pin.label}
        </Button>
      )}
      {Date.parse(record.created_at) > 0 && <WhyHere id={record.id} />}
      {isAdding && (
        <AddSheet
          title={`Add to ${record.title}`}
          blank={{
            kind: "bill",
            thread: record.title,
            currency: tab?.costs.length === 1 ? tab.costs[0]?.currency : undefined,
            shared_as: membersOf(tab).map((name) => ({ name, figure: "" })),
          }}
          onClose={() => setAdding(false)}
        />
      )}
    </Pane>
  );
}
