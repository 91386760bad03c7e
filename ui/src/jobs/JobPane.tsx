import "./jobs.css";

import { useState } from "react";

import { toFailure } from "../api/call";
import type { Field, JobStep, JobView, RecordView } from "../api/generated";
import { KindIcon } from "../components/KindIcon";
import { Moves } from "../components/Moves";
import { Problem } from "../components/controls";
import { RecordDock } from "../dock/Dock";
import { ItemForm } from "../form/ItemForm";
import { headlineText } from "../format/item";
import { useFormats } from "../format/locale";
import { useKeys } from "../keys/useKeys";
import { WhyHere } from "../ledger/WhyHere";
import { useRecordActions } from "../ledger/useRecordActions";
import { StepsPart } from "../lists/StepsPart";
import type { Move } from "../menu/offered";
import { useMoves } from "../menu/useMoves";
import { QuestionBlock, focusAnswer } from "../review/Answers";
import { Brief, Outcome, Proofs } from "./JobParts";
import { type JobSheetName, JobSheet } from "./JobSheet";
import { Terms } from "./Terms";
import { ESCROW_LABELS, useJob } from "./useJob";

function standing({ escrow, done, state, price }: JobView): string {
  if (escrow) return ESCROW_LABELS[escrow];
  if (done) return "Done";
  if (state !== "COMPLETE") return "Terms to settle";
  return price ? "Ready to fund" : "Needs a price";
}

/** A job: its four terms, the open question, the brief, the proof, and what can be done next. */
export function JobPane({ record }: { record: RecordView }) {
  const formats = useFormats();
  const { job, error: failure, move } = useJob(record.id);
  const { edit, toggleDone, remove } = useRecordActions(record);
  const [editing, setEditing] = useState<Field>();
  const [sheet, setSheet] = useState<JobSheetName>();
  // It is shown only until the job changes, which may well have mended it.
  const [problem, setProblem] = useState<{ text: string; of: JobView | undefined }>();

  function attempt(done: Promise<unknown>) {
    setProblem(undefined);
    done.catch((error: unknown) => {
      const { code, message } = toFailure(error);
      const isEarly = code === "HX702" && focusAnswer();
      setProblem({ text: isEarly ? "Settle every term before you fund it." : message, of: job });
    });
  }
  const step = (to: JobStep) => () => attempt(move(to));
  const open = (name: JobSheetName) => () => setSheet(name);

  function offers({ escrow, done, state, proofs, live, price }: JobView): Move[] {
    const deletion = { label: "Delete", key: "#", run: remove };
    const isUnfunded = !escrow || escrow === "REFUNDED";
    if (done && isUnfunded) return [deletion, { label: "Reopen", key: "d", run: toggleDone }];
    const refund = { label: "Refund", run: step({ to: "refund" }) };
    // One device can finish a job while another funds it.
    if (done) return [escrow === "FUNDED" || escrow === "DISPUTED" ? refund : deletion];
    const finish = { label: "Done", key: "d", run: open("finish") };

    const liveMode = live
      ? { label: "Stop Live", key: "l", run: step({ to: "stop_live" }) }
      : { label: "Go live", key: "l", run: open("live") };
    if (isUnfunded)
      return [
        deletion,
        liveMode,
        finish,
        {
          label: "Fund",
          key: "f",
          run: state === "COMPLETE" && !price ? () => setEditing("amount") : step({ to: "fund" }),
          isMain: state === "COMPLETE",
        },
      ];

    const isProved = proofs.some(({ verdict }) => verdict === "accepted");
    return [
      refund,
      escrow === "DISPUTED"
        ? { label: "Split", run: open("split") }
        : { label: "Dispute", run: step({ to: "dispute" }) },
      liveMode,
      {
        label: "Add proof",
        key: "p",
        run: open("prove"),
        isMain: proofs.every(({ verdict }) => verdict === "rejected"),
      },
      { label: "Release", key: "r", run: step({ to: "release" }), isMain: isProved },
    ];
  }
  const moves = (job ? offers(job) : []).map((offer) => ({ ...offer, isDisabled: editing !== undefined }));
  useMoves("open", [{ label: "Edit", key: "enter", run: () => setEditing("title") }]);
  useKeys({ arrowright: focusAnswer, arrowleft: focusAnswer });
  if (!job)
    return (
      <section className="review" aria-label="Job">
        {failure && <Problem>{failure.message}</Problem>}
      </section>
    );

  return (
    <section className="review record" aria-label="Job">
      <div className="review-scroll">
        <div className="record-body">
          <section>
            <p className="kind">
              <KindIcon item={record} />
              Job · {standing(job)}
              {job.live && " · Live"}
            </p>
            <h2 dir="auto">{headlineText(record, formats)}</h2>
            {editing ? (
              <ItemForm
                item={record}
                purpose="record"
                subject={record.id}
                startIn={editing}
                onSave={async (fields, series) => {
                  if (fields.length > 0) await edit(fields, series);
                  setEditing(undefined);
                }}
                onCancel={() => setEditing(undefined)}
              />
            ) : (
              <>
                {job.questions.map((question) => (
                  <QuestionBlock key={question.field} question={question} />
                ))}
                <Terms job={job} onEdit={setEditing} onConfirm={(typed) => attempt(edit([typed]))} />
              </>
            )}
          </section>
          <Outcome job={job} />
          <Proofs job={job} onJudge={(verdict) => attempt(move({ to: "judge", verdict }))} />
          {job.brief && !job.done && job.proofs.length === 0 && <Brief text={job.brief} />}
          <StepsPart record={record} />
          <RecordDock record={record} placement="inline" />
          <WhyHere id={record.id} />
        </div>
      </div>
      <RecordDock record={record} placement="beside" />
      {problem?.of === job && <Problem>{problem.text}</Problem>}
      <div className="review-bar">
        <Moves moves={moves} />
      </div>
      {sheet && <JobSheet name={sheet} job={job} move={move} onClose={() => setSheet(undefined)} />}
    </section>
  );
}
