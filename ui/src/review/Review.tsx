import "./review.css";

import { Plus } from "lucide-react";
import { useState } from "react";

import type { CaptureView, ItemKey, Span } from "../api/generated";
import { Moves } from "../components/Moves";
import { Problem } from "../components/controls";
import { DraftDock } from "../dock/Dock";
import { ItemForm } from "../form/ItemForm";
import { SnoozeSheet } from "../inbox/SnoozeSheet";
import type { Decisions } from "../inbox/useDecisions";
import { useKeys } from "../keys/useKeys";
import { useMoves } from "../menu/useMoves";
import { Rival, hasRival } from "../models/Rival";
import { type Pointed, PointingContext } from "../papers/pointing";
import { focusAnswer } from "./Answers";
import { Card } from "./Card";
import { DecidedBar } from "./DecidedBar";
import { SourceText } from "./SourceText";
import { pendingCards, shownCards } from "./cards";
import { useFold } from "./useFold";
import { useReview } from "./useReview";

/** The owner's words on the left, and what was made of them on the right. */
export function Review({ capture, decisions }: { capture: CaptureView; decisions: Decisions }) {
  const { draft } = capture;
  const actions = useReview(capture);
  const [lit, light] = useState<Span>();
  const [pointed, point] = useState<Pointed>();
  const [chosenKey, choose] = useState<ItemKey>();
  const [isSnoozing, setSnoozing] = useState(false);
  useFold(draft);

  const isEditing =
    actions.editing?.key === "new" ||
    draft.items.some(({ key, decision }) => key === actions.editing?.key && decision !== "accepted");
  const isPending = capture.status === "pending";
  const [cards, pending] = [shownCards(draft), pendingCards(draft)];
  const open = cards.filter((card) => card.decision !== "accepted");
  const active =
    open.find((card) => card.key === chosenKey) ?? pending.find((card) => !card.complete) ?? pending[0];

  function accept() {
    if (draft.state === "COMPLETE") decisions.accept(capture);
    else if (!draft.awaiting_clarification || !focusAnswer()) edit();
  }
  const edit = () => actions.edit(active ? { key: active.key, field: active.doubts[0] } : { key: "new" });
  const reject = () => decisions.reject([capture]);
  const step = (by: number) => () => choose((open[(active ? open.indexOf(active) : -1) + by] ?? active)?.key);
  const isPartly = pending.length < cards.length && open.length < cards.length;
  const moves = [
    { label: isPartly ? "Reject the rest" : "Reject", key: "3", run: reject },
    { label: draft.snoozed_until ? "Change snooze" : "Snooze", key: "h", run: () => setSnoozing(true) },
    { label: "Edit", key: "enter", run: edit },
    {
      label: "Accept",
      key: "a",
      run: accept,
      isMain: true,
      isDisabled: isEditing,
      isUnready: draft.state !== "COMPLETE",
    },
  ];
  useMoves("open", [isPending && { label: "Read again", key: "r", run: actions.reread }]);
  useKeys(
    isPending
      ? {
          1: accept,
          "#": reject,
          n: () => actions.edit({ key: "new" }),
          y: () => active && actions.acceptOne(active),
          l: () => active && actions.toggleLeftOut(active),
          "shift+j": step(1),
          "shift+k": step(-1),
          arrowright: focusAnswer,
          arrowleft: focusAnswer,
        }
      : {},
  );

  return (
    <section className="review" aria-label="Review">
      <div className="review-scroll">
        <PointingContext value={{ pointed, point }}>
          <div className="side-by-side" data-rival={hasRival(capture) || undefined}>
            <SourceText
              capture={capture}
              lit={lit}
              onLight={light}
              onLiteral={actions.keepLiteral}
              onReread={actions.reread}
              onAmend={actions.amend}
            />
            <div className="suggestions">
              <h2 className="eyebrow">{heading(capture)}</h2>
              {isPending && draft.remark && <p className="quiet">{draft.remark}</p>}
              {cards.length === 0 && (
                <p className="quiet">
                  Nothing could be read in this. Your words are saved, and you can file them by hand.
                </p>
              )}
              {cards.map((card) => (
                <Card
                  key={card.key}
                  card={card}
                  capture={capture}
                  actions={actions}
                  isActive={isPending && chosenKey !== undefined && card === active}
                  lit={lit}
                  onLight={light}
                />
              ))}
              {actions.editing?.key === "new" && (
                <div className="card suggested">
                  <ItemForm
                    item={{ kind: "action", title: cards.length === 0 ? capture.text : "", confidence: 100 }}
                    purpose="new"
                    subject={actions.subjectOf("new")}
                    onSave={(fields) => actions.save(undefined, fields)}
                    onCancel={() => actions.edit(undefined)}
                  />
                </div>
              )}
              {isPending && !isEditing && (
                <button type="button" className="add-item" onClick={() => actions.edit({ key: "new" })}>
                  <Plus aria-hidden /> Add an item
                </button>
              )}
            </div>
            {hasRival(capture) && <Rival capture={capture} lit={lit} onLight={light} onEdit={edit} />}
          </div>
        </PointingContext>
        <DraftDock capture={capture} placement="inline" />
      </div>
      <DraftDock capture={capture} placement="beside" />
      {actions.problem && <Problem>{actions.problem}</Problem>}
      {isPending ? (
        <div className="review-bar">
          {draft.state === "COMPLETE" || isEditing ? (
            <p>Nothing enters your ledger until you accept.</p>
          ) : (
            <p className="doubt">{obstacle(capture)}</p>
          )}
          <Moves moves={moves} />
        </div>
      ) : (
        <DecidedBar capture={capture} onReread={actions.reread} />
      )}
      {isSnoozing && (
        <SnoozeSheet captures={[capture]} decisions={decisions} onClose={() => setSnoozing(false)} />
      )}
    </section>
  );
}

/** Why Accept is not ready. The card in doubt may be out of view. */
function obstacle({ draft }: CaptureView): string {
  if (pendingCards(draft).length === 0) return "Add an item before you accept.";
  if (!draft.awaiting_clarification) return "Settle what is in doubt before you accept.";
  return `Answer the ${draft.questions.length > 1 ? "questions" : "question"} before you accept.`;
}

function heading(capture: CaptureView): string {
  if (capture.status === "accepted") return "In your ledger";
  if (hasRival(capture)) return "What you would accept";
  return capture.draft.author ? `Suggested by ${capture.draft.author}` : "Suggested";
}
