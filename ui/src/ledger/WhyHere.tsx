import { useRead, write } from "../api/engine";
import type { CaptureRef, Cause, Span, WhyView } from "../api/generated";
import { Button, Problem } from "../components/controls";
import { EraseButton } from "../erasing/EraseSheet";
import { Attachments } from "../files/Attachments";
import { useFormats } from "../format/locale";
import { cut, overlaps } from "../format/spans";
import { useMoves } from "../menu/useMoves";
import { sourceOf } from "../review/sources";
import { useShell } from "../shell/context";
import { differences } from "./facts";

const CAUSES: Partial<Record<Cause, string>> = {
  accept: "You accepted it",
  unaccept: "You returned it to the inbox",
  create: "You added it",
  delete: "You deleted it",
  restore: "You restored it",
  merge: "You merged two records",
  resolve: "You settled a conflict",
  roll_back: "You rolled back to a backup",
  job: "You moved the job on",
  undo: "You undid a step",
  redo: "You redid a step",
};

/** The words that a record came from, what was suggested for them, and each change since. */
export function WhyHere({ id }: { id: string }) {
  const { go, report } = useShell();
  const formats = useFormats();
  const { data: why, error } = useRead("why", { id });
  const open = (capture: CaptureRef) => go({ view: "timeline", id: capture.id });
  const source = why?.capture ?? undefined;
  const unjoin = () => report(write("unjoin", { id }));
  useMoves("open", [
    source && { label: "Open its capture", key: "w", run: () => open(source) },
    Boolean(why?.joined.length) && { label: "Unjoin", key: "u", run: unjoin },
  ]);
  if (!why) return error && <Problem>{error.message}</Problem>;

  const { capture, draft, changed_by, joined, history } = why;
  const corrections = draft?.proposed && draft.saved ? differences(draft.proposed, draft.saved, formats) : [];
  return (
    <section className="why" aria-labelledby="why-title">
      <h3 className="eyebrow" id="why-title">
        Why is this here?
      </h3>
      {capture ? (
        <Quotation capture={capture} clause={draft?.saved?.span} hint="W" onOpen={() => open(capture)} />
      ) : (
        <p>{originOf(why)}</p>
      )}
      {joined.length > 0 && (
        <>
          <p className="joined">
            <span>Joined with {joined.length > 1 ? "these" : "this"}, so the payment counts once.</span>
            <Button look="link" hint="U" onClick={unjoin}>
              Unjoin
            </Button>
          </p>
          {joined.map((other) => (
            <Quotation key={other.id} capture={other} onOpen={() => open(other)} />
          ))}
        </>
      )}
      {changed_by.map((later) => (
        <Quotation key={later.id} capture={later} onOpen={() => open(later)} />
      ))}
      <ol className="history">
        {history.map(({ at, cause, live, values, before }, index) => {
          const previous = history[index - 1];
          // A deletion changes no value, though the device that made it may have had other ones.
          const changes =
            previous && cause !== "delete" ? differences(before ?? previous.values, values, formats) : [];
          const lines = previous ? changes : corrections;
          const isCorrected = !previous && corrections.length > 0;
          const isUpdate = cause === "accept" && previous?.live;
          return (
            // oxlint-disable-next-line react/no-array-index-key -- history only grows at its end
            <li key={index}>
              <span>
                {isUpdate ? "You accepted a change to it" : (CAUSES[cause] ?? "You changed it")}
                {isCorrected && ", with a correction"}
              </span>
              <time className="quiet" dateTime={at}>
                {formats.moment(at)}
              </time>
              {previous && previous.live !== live && cause !== "delete" && cause !== "restore" && (
                <p className="quiet">{live ? "Brought back" : "Withdrawn"}</p>
              )}
              {lines.map((line) => (
                <p className="quiet" key={line}>
                  {line}
                </p>
              ))}
            </li>
          );
        })}
      </ol>
      <p>
        <EraseButton id={id} />
      </p>
    </section>
  );
}

/** For a record that has no capture. */
function originOf({ erased, record }: WhyView): string {
  if (erased) return "The words and history that it came from were erased.";
  // The history does not tell these apart.
  if (record.kind === "account") return "You added it, or named it in an import or a payment.";
  return "You made it by hand.";
}

interface QuotationProps {
  capture: CaptureRef;
  clause?: Span | undefined;
  hint?: string;
  onOpen: () => void;
}

function Quotation({ capture, clause, hint, onOpen }: QuotationProps) {
  const formats = useFormats();
  const pieces = cut(capture.text, [clause]);
  return (
    <figure>
      <blockquote className="words" dir="auto">
        {pieces.map(({ text, span }) =>
          pieces.length > 1 && overlaps(span, clause) ? <mark key={span.start}>{text}</mark> : text,
        )}
      </blockquote>
      <Attachments files={capture.attachments} />
      <figcaption className="quiet">
        <span>
          {formats.moment(capture.written_at)} · {sourceOf(capture)}
        </span>
        <Button look="link" hint={hint} onClick={onOpen}>
          Open the capture
        </Button>
      </figcaption>
    </figure>
  );
}
