import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";

import { writeApart } from "../api/engine";
import type { Failure, ImportReport, Upload } from "../api/generated";
import { type Request, call, toFailure } from "../api/tauri";
import { Sheet } from "../components/Sheet";
import { Button, Problem, focusOnMount } from "../components/controls";
import { FieldInput } from "../form/FieldInput";
import { amountOf, kindLabel } from "../format/item";
import { useFormats } from "../format/locale";
import { counted } from "../format/words";
import { useShell } from "../shell/context";
import { ItemLine } from "./ItemLine";
import { Mapper } from "./Mapper";
import { WorkBar } from "./WorkBar";
import { FORMATS } from "./formats";

const PREVIEWED = 100;
const ENCODINGS = {
  "windows-1252": "Western European",
  "windows-1250": "Central European",
  "windows-1251": "Cyrillic",
  "utf-16le": "UTF-16",
  shift_jis: "Japanese",
  gb18030: "Chinese",
};
type Answers = Pick<Request<"import">, "encoding" | "me" | "account" | "layout">;

/** What a file would add, and whatever must be asked before it can. */
export function ImportSheet({ file, onClose }: { file: Upload; onClose: () => void }) {
  const { go, say } = useShell();
  const [answers, setAnswers] = useState<Answers>({});
  const answer = (more: Answers) => setAnswers({ ...answers, ...more });
  const [state, setState] = useState<"importing" | Failure>();
  const { data, error, isFetching } = useQuery<ImportReport, Failure>({
    queryKey: ["import", file.name, answers],
    queryFn: () => call("import", { file, dry_run: true, limit: PREVIEWED, ...answers }),
    placeholderData: keepPreviousData,
    staleTime: "static",
    gcTime: 0,
  });
  const report = error ? undefined : data;
  const isGroup = report?.format === "splitwise" || report?.format === "spliit";
  const thread = report?.thread;

  function start() {
    setState("importing");
    writeApart("import", { file, dry_run: false, limit: 0, ...answers }).then(
      ({ id, rows, stopped }) => {
        say({
          text: stopped
            ? "Stopped. Import the file again to add the rest."
            : `Added ${counted(rows, "row")} to the inbox.`,
        });
        onClose();
        go({ view: "inbox", id });
      },
      (failure: unknown) => setState(toFailure(failure)),
    );
  }

  const options = (error?.reasons ?? []).map((name) => [name, name] as const);
  const question = (text: string, all: (readonly [string, string])[], pick: (value: string) => void) => (
    <div className="question-line">
      <p>{text}</p>
      <div className="run-ways">
        {all.map(([value, label], index) => (
          <Button key={value} ref={index === 0 ? focusOnMount : undefined} onClick={() => pick(value)}>
            {label}
          </Button>
        ))}
      </div>
    </div>
  );
  return (
    <Sheet label="Import" wide onClose={onClose}>
      <header>
        <h2 className="clipped">{file.name}</h2>
        <span className="quiet">{report && FORMATS[report.format]}</span>
      </header>
      <div className="sheet-body import-sheet">
        {!report && !error && <p className="quiet">Reading it.</p>}
        {error?.code === "me_needed" && question("Which of these are you?", options, (me) => answer({ me }))}
        {error?.code === "encoding" &&
          question(
            "This file is not UTF-8, so its letters could come out wrong. Which encoding is it in?",
            Object.entries(ENCODINGS),
            (encoding) => answer({ encoding }),
          )}
        {error?.code === "columns_needed" && (
          <>
            <p>
              If this is a bank’s file, its layout is not known. Say which column is which, and it is
              remembered.
            </p>
            <Mapper
              bank={{ headings: error.reasons ?? [], example: [], layout: answers.layout ?? { columns: {} } }}
              onChange={(layout) => answer({ layout })}
            />
          </>
        )}
        {error && !["me_needed", "encoding", "columns_needed"].includes(error.code) && (
          <Problem>{error.message}</Problem>
        )}
        {(isGroup || answers.account !== undefined) && state !== "importing" && (
          <FieldInput
            field="thread"
            kind="bill"
            label="Thread for this group"
            value={answers.account ?? thread ?? ""}
            problem={undefined}
            onChange={(account) => account !== (answers.account ?? thread ?? "") && answer({ account })}
          />
        )}
        {report && <Preview report={report} onLayout={(layout) => answer({ layout })} />}
        {typeof state === "object" && <Problem>{state.message}</Problem>}
        {state === "importing" ? (
          <WorkBar doing="Importing" />
        ) : (
          <footer className="form-foot">
            <span>Nothing enters your ledger until you accept it in the inbox.</span>
            <Button onClick={onClose}>Cancel</Button>
            {report && report.rows > 0 && (
              <Button
                look="primary"
                ref={focusOnMount}
                aria-disabled={isFetching}
                onClick={() => isFetching || start()}
              >
                Import {counted(report.rows, "row")}
              </Button>
            )}
          </footer>
        )}
      </div>
    </Sheet>
  );
}

function Preview({
  report,
  onLayout,
}: {
  report: ImportReport;
  onLayout: (layout: NonNullable<Answers["layout"]>) => void;
}) {
  const formats = useFormats();
  const { rows, known, skipped, skipped_rows, totals, remarks, items, bank } = report;
  const counts = [
    totals.some(({ like }) => like.kind === "update")
      ? `${counted(rows, "row")} to review`
      : counted(rows, "new row"),
    known > 0 && `${known} imported before`,
    skipped_rows > 0 && `${skipped_rows} skipped`,
  ];
  return (
    <>
      <p>
        <strong>{counts.filter(Boolean).join(" · ")}</strong>
      </p>
      <div className="chips">
        {totals.map(({ like, count }) => {
          const words = [`${like.done ? "Done" : kindLabel(like)}: ${count}`, amountOf(like, formats)]
            .filter(Boolean)
            .join(" · ");
          return (
            <span className="chip" key={words + like.direction}>
              {words}
            </span>
          );
        })}
      </div>
      {remarks.map((remark) => (
        <p className="doubt" key={remark}>
          {remark}
        </p>
      ))}
      {items.length > 0 && (
        // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls, and holds nothing else to focus
        <section className="previewed" tabIndex={0} aria-label="The first rows">
          {items.map((item, index) => (
            // oxlint-disable-next-line react/no-array-index-key -- equal rows are two rows
            <ItemLine key={index} item={item} />
          ))}
        </section>
      )}
      {skipped.length > 0 && (
        <details open={skipped.length <= 3}>
          <summary className="quiet">Skipped</summary>
          {skipped.map(({ line, reason }) => (
            <p className="quiet" key={line}>
              Line {line}: {reason}
            </p>
          ))}
          {skipped_rows > skipped.length && (
            <p className="quiet">And {skipped_rows - skipped.length} more.</p>
          )}
        </details>
      )}
      {bank && (
        <details open={remarks.length > 0 || rows + known === 0 || undefined}>
          <summary className="quiet">Columns</summary>
          <Mapper bank={bank} onChange={onLayout} />
        </details>
      )}
    </>
  );
}
