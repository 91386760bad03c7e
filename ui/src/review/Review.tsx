import "./review.css";

import { Plus } from "lucide-react";
import { useState } from "react";

import type { CaptureView, ItemKey, Span } from "../api/generated";
import { Button, Problem } from "../components/controls";
import { DraftDock } from "../dock/Dock";
import { ItemForm } from "../form/ItemForm";
import { SnoozeSheet } from "../inbox/SnoozeSheet";
import type { Decisions } from "../inbox/useDecisions";
import { useKeys } from "../keys/useKeys";
import { Rival, hasRival } from "../models/Rival";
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
  useKeys({
    r: capture.status === "accepted" ? undefined : actions.reread,
    ...(isPending && {
      a: accept,
      1: accept,
      enter: edit,
      3: reject,
      "#": reject,
      h: () => setSnoozing(true),
      n: () => actions.edit({ key: "new" }),
      y: () => active && actions.acceptOne(active),
      l: () => active && actions.toggleLeftOut(active),
      "shift+j": step(1),
      "shift+k": step(-1),
      arrowright: focusAnswer,
      arrowleft: focusAnswer,
    }),
  });

  return (
    <>
      <section className="review" aria-label="Review">
        <div className="review-scroll">
          <div className="side-by-side" data-rival={hasRival(capture) || undefined}>
            <SourceText
              capture={capture}
              lit={lit}
              onLight={light}
              onLiteral={actions.keepLiteral}
              onReread={actions.reread}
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
          <DraftDock capture={capture} placement="inline" />
        </div>
        {actions.problem && <Problem>{actions.problem}</Problem>}
        {isPending ? (
          <div className="review-bar">
            <p>Nothing enters your ledger until you accept.</p>
            <Button hint="3" onClick={reject}>
              {pending.length < cards.length && open.length < cards.length ? "Reject the rest" : "Reject"}
            </Button>
            <Button hint="H" onClick={() => setSnoozing(true)}>
              {draft.snoozed_until ? "Change snooze" : "Snooze"}
            </Button>
            <Button hint="↵" data-enter onClick={edit}>
              Edit
            </Button>
            <Button
              look="primary"
              hint="A"
              aria-disabled={draft.state !== "COMPLETE"}
              disabled={isEditing}
              onClick={accept}
            >
              Accept
            </Button>
          </div>
        ) : (
          <DecidedBar capture={capture} onReread={actions.reread} />
        )}
        {isSnoozing && (
          <SnoozeSheet captures={[capture]} decisions={decisions} onClose={() => setSnoozing(false)} />
        )}
      </section>
      <DraftDock capture={capture} placement="beside" />
    </>
  );
}

function heading(capture: CaptureView): string {
  if (capture.status === "accepted") return "In your ledger";
  if (hasRival(capture)) return "What you would accept";
  return capture.draft.author ? `Suggested by ${capture.draft.author}` : "Suggested";
}
