import { useEffect, useState } from "react";

import { toFailure } from "../api/call";
import { writeApart } from "../api/engine";
import type { Bank, Failure, ImportReport, Upload } from "../api/generated";
import { Sheet } from "../components/Sheet";
import { Button, Problem } from "../components/controls";
import { FieldInput } from "../form/FieldInput";
import { counted } from "../format/words";
import { useShell } from "../shell/context";
import { AccountChoice } from "./AccountChoice";
import { Mapper } from "./Mapper";
import { Preview } from "./Preview";
import { Readings } from "./Readings";
import { WorkBar } from "./WorkBar";
import { focusUnlessTyping } from "./focus";
import { FORMATS, isFromBank, isFromGroup } from "./formats";
import { type Answers, useDryRun } from "./useDryRun";

const PREVIEWED = 100;
/** The whole file is read again for each answer, so a name waits for a pause in the typing. */
const TYPING_PAUSE_MS = 250;
const ENCODINGS = {
  "windows-1252": "Western European",
  "windows-1250": "Central European",
  "windows-1251": "Cyrillic",
  "utf-16le": "UTF-16",
  shift_jis: "Japanese",
  gb18030: "Chinese",
};

/** What a file would add, and whatever must be asked before it can. */
export function ImportSheet({ file, onClose }: { file: Upload; onClose: () => void }) {
  const { go, say } = useShell();
  const [answers, setAnswers] = useState<Answers>({});
  const answer = (more: Answers) => setAnswers({ ...answers, ...more });
  const [account, setAccount] = useState<string>();
  useEffect(() => {
    const timer = setTimeout(() => setAnswers((now) => ({ ...now, account })), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [account]);
  const [state, setState] = useState<"importing" | Failure>();
  const { report, failure, isFetching } = useDryRun(file, answers, PREVIEWED);

  const question = failure?.question;

  // An answer that fails must leave in sight the controls that can take it back.
  const known = useLast<ImportReport>(report);
  const bank = useLast<Bank>(question ?? report?.bank);
  // The engine remembers an account's encoding and columns, so naming it may answer either question.
  const mayBeBanks = bank !== undefined || account !== undefined || failure?.code === "encoding";
  const hasAccount = known ? isFromBank(known.format) : mayBeBanks;

  const isUnready = isFetching || account !== answers.account || (hasAccount && account?.trim() === "");

  function start() {
    setState("importing");
    writeApart("import", { file, dry_run: false, limit: 0, ...answers }).then(
      ({ id, rows, stopped }) => {
        const added = rows > 0 ? counted(rows, "row") : "the balances";
        say({
          text: stopped ? "Stopped. Import the file again to add the rest." : `Added ${added} to the inbox.`,
        });
        onClose();
        go({ view: "inbox", id });
      },
      (error: unknown) => setState(toFailure(error)),
    );
  }

  const ask = (text: string, all: (readonly [string, string])[], pick: (value: string) => void) => (
    <div className="question-line">
      <p>{text}</p>
      <div className="run-ways">
        {all.map(([value, label], index) => (
          <Button key={value} ref={index === 0 ? focusUnlessTyping : undefined} onClick={() => pick(value)}>
            {label}
          </Button>
        ))}
      </div>
    </div>
  );
  const hasNothing = report?.has_news === false;
  const needsColumns = question?.readings.length === 0 || report?.matches_balance === false;
  return (
    <Sheet label="Import" wide onClose={onClose}>
      <header>
        <h2 className="clipped">{file.name}</h2>
        <span className="quiet">{known && FORMATS[known.format]}</span>
      </header>
      <div className="sheet-body import-sheet">
        {!report && !failure && <p className="quiet">Reading it.</p>}
        <fieldset disabled={state === "importing"}>
          {hasAccount && <AccountChoice name={account} found={known?.accounts ?? []} onChange={setAccount} />}
          {isFromGroup(known?.format) && (
            <FieldInput
              field="thread"
              kind="bill"
              label="Thread for this group"
              value={account ?? known?.thread ?? ""}
              problem={undefined}
              onChange={(name) => name !== (account ?? known?.thread ?? "") && setAccount(name)}
            />
          )}
          {failure?.code === "me_needed" &&
            ask(
              "Which of these are you?",
              (failure.reasons ?? []).map((name) => [name, name]),
              (me) => answer({ me }),
            )}
          {failure?.code === "encoding" &&
            ask(
              "This file is not UTF-8, so its letters could come out wrong. Which encoding is it in?",
              Object.entries(ENCODINGS),
              (encoding) => answer({ encoding }),
            )}
          {question && (
            <Readings
              file={file}
              answers={answers}
              question={question}
              onPick={(layout) => answer({ layout })}
            />
          )}
          {failure && !question && !["me_needed", "encoding"].includes(failure.code) && (
            <Problem>{failure.message}</Problem>
          )}
          {report && <Preview report={report} />}
          {bank && (
            <Mapper
              bank={bank}
              said={answers.layout}
              isAsking={question !== undefined}
              isNeeded={needsColumns || (report !== undefined && report.rows + report.known === 0)}
              onChange={(layout) => answer({ layout })}
            />
          )}
        </fieldset>
        {typeof state === "object" && <Problem>{state.message}</Problem>}
        {state === "importing" ? (
          <WorkBar doing="Importing" />
        ) : (
          <footer className="form-foot">
            <span>
              {hasNothing
                ? "There is nothing new to import."
                : "Nothing enters your ledger until you accept it in the inbox."}
            </span>
            <Button onClick={onClose}>{hasNothing ? "Close" : "Cancel"}</Button>
            {report?.has_news && (
              <Button
                look="primary"
                ref={focusUnlessTyping}
                aria-disabled={isUnready}
                onClick={() => isUnready || start()}
              >
                Import {report.rows > 0 ? counted(report.rows, "row") : "the balances"}
              </Button>
            )}
          </footer>
        )}
      </div>
    </Sheet>
  );
}

/** The value, or else the last one that there was. */
function useLast<T>(value: T | null | undefined): T | undefined {
  const [last, setLast] = useState<T>();
  if (value && value !== last) setLast(value);
  return value ?? last;
}
