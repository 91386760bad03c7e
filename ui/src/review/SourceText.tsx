import { useState } from "react";

import { write } from "../api/engine";
import type { CaptureView, CardView, Mention, Span, Typed } from "../api/generated";
import { Button } from "../components/controls";
import { EraseButton } from "../erasing/EraseSheet";
import { FileWords } from "../files/FileWords";
import { useFormats } from "../format/locale";
import { cut, overlaps, wordsAt } from "../format/spans";
import { quoted } from "../format/words";
import { useKeys } from "../keys/useKeys";
import { ModelTools } from "../models/ModelTools";
import { Papers } from "../papers/Papers";
import { useShell } from "../shell/context";
import { MENTION_NOUNS } from "./cards";
import { HEADINGS, sourceOf } from "./sources";

interface Props {
  capture: CaptureView;
  lit: Span | undefined;
  onLight: (span: Span | undefined) => void;
  onLiteral: (literal: Span[]) => void;
  onReread: () => void;
  onAmend: (card: CardView, fields: Typed[]) => void;
}

/** The owner's words, untouched, with what was read in them underlined. */
export function SourceText({ capture, lit, onLight, onLiteral, onReread, onAmend }: Props) {
  const formats = useFormats();
  const { text, draft } = capture;
  const [picked, setPicked] = useState<Mention>();
  function pick(mention: Mention | undefined) {
    setPicked(mention);
    onLight(mention?.span);
  }
  useKeys({ escape: picked && (() => pick(undefined)) });
  const isPending = capture.status === "pending";
  const byStart = new Map(draft.mentions.map((mention) => [mention.span.start, mention]));
  const isInsideMention = (at: number) => draft.mentions.some(({ span }) => span.start < at && at < span.end);
  const litEdges = lit ? [lit.start, lit.end].filter((at) => !isInsideMention(at)) : [];
  const pieces = cut(text, [
    ...draft.mentions.map(({ span }) => span),
    ...litEdges.map((at) => ({ start: at, end: at })),
  ]);

  return (
    <div className="source">
      <h2 className="eyebrow">{HEADINGS[capture.source] ?? "You wrote"}</h2>
      <p className="words" dir="auto">
        {pieces.map(({ text: words, span }) => {
          const mention = byStart.get(span.start);
          const isLit = overlaps(span, lit) || undefined;
          if (!mention) {
            return (
              <span key={span.start} data-lit={isLit}>
                {words}
              </span>
            );
          }
          const toggle = () => pick(picked === mention ? undefined : mention);
          return (
            <span
              key={span.start}
              className="mention"
              role="button"
              tabIndex={0}
              data-lit={isLit || picked === mention || undefined}
              aria-expanded={picked === mention}
              onPointerEnter={() => onLight(span)}
              onPointerLeave={() => onLight(picked?.span)}
              onFocus={() => onLight(span)}
              onBlur={() => onLight(picked?.span)}
              onClick={toggle}
              onKeyDown={(event) => (event.key === "Enter" || event.key === " ") && toggle()}
            >
              {words}
            </span>
          );
        })}
      </p>
      <p className="quiet">
        {formats.moment(capture.written_at)} · {sourceOf(capture)}
      </p>
      <div className="source-tools">
        <KeepAsNote capture={capture} />
        {isPending && (
          <Button look="link" onClick={onReread}>
            Read again
          </Button>
        )}
        <ModelTools capture={capture} />
        <EraseButton id={capture.id} />
      </div>
      <Papers capture={capture} onAmend={onAmend} />
      <FileWords files={capture.attachments} isPending={isPending && capture.source !== "import"} />
      {picked && draft.mentions.includes(picked) && (
        <p className="source-note">
          {quoted(picked.text)} was read as {MENTION_NOUNS[picked.type]}.{" "}
          {isPending && (
            <Button look="link" onClick={() => onLiteral([...draft.literal, picked.span])}>
              That is not {MENTION_NOUNS[picked.type]}
            </Button>
          )}
        </p>
      )}
      {isPending &&
        draft.literal.map((span) => (
          <p className="source-note" key={span.start}>
            {quoted(wordsAt(text, span))} is kept as plain words.{" "}
            <Button look="link" onClick={() => onLiteral(draft.literal.filter((other) => other !== span))}>
              Read it again
            </Button>
          </p>
        ))}
    </div>
  );
}

/** Offered unless the whole capture is a note already. */
function KeepAsNote({ capture: { id, draft, source, note } }: { capture: CaptureView }) {
  const { go, report } = useShell();
  const keep = () => report(write("keep_as_note", { id }).then(() => ({ step: "Kept its words as a note" })));
  const run = note ? () => go({ view: "notes", id: note }) : keep;
  const isOffered = source !== "ledger" && !draft.items.some(({ kind }) => kind === "note");
  useKeys({ "shift+n": isOffered ? run : undefined });
  return (
    isOffered && (
      <Button look="link" onClick={run}>
        {note ? "Open its note" : "Also keep as a note"}
      </Button>
    )
  );
}
