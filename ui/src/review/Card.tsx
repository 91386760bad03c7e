import "./card.css";

import { ArrowUpRight, Check, KeyRound, Pencil, TriangleAlert, Undo2, X } from "lucide-react";
import { useEffect, useRef, useState } from "react";

import { useRead } from "../api/engine";
import type { CaptureView, CardView, Span } from "../api/generated";
import { BillQuestion, isAboutSplit } from "../bills/BillQuestion";
import { KindIcon } from "../components/KindIcon";
import { Button, IconButton } from "../components/controls";
import { EraseButton } from "../erasing/EraseSheet";
import { flagName } from "../flags/topics";
import { ItemForm } from "../form/ItemForm";
import { FIELD_LABELS, headlineText, kindLabel } from "../format/item";
import { useFormats } from "../format/locale";
import { listed } from "../format/words";
import { ByItem } from "../papers/ByItem";
import { placeOf, useShell } from "../shell/context";
import { Offers, QuestionBlock } from "./Answers";
import { BudgetsLeft } from "./BudgetsLeft";
import { Reasons } from "./Reasons";
import { Values } from "./Values";
import type { ReviewActions } from "./useReview";

interface Props {
  card: CardView;
  capture: CaptureView;
  actions: ReviewActions;
  isActive: boolean;
  lit: Span | undefined;
  onLight: (span: Span | undefined) => void;
}

/** One item: dashed and purple while it is a suggestion, plain once it is confirmed. */
export function Card({ card, capture, actions, isActive, lit, onLight }: Props) {
  const formats = useFormats();
  const [isUnfolded, setUnfolded] = useState(false);
  const element = useRef<HTMLElement>(null);
  useEffect(() => {
    if (isActive) element.current?.scrollIntoView({ block: "nearest" });
  }, [isActive]);

  const isPending = card.decision === "pending";
  if (actions.editing?.key === card.key && card.decision !== "accepted") {
    return (
      <div className="card suggested">
        <ItemForm
          item={{ ...card, write_debt: card.writes_debt }}
          purpose="draft"
          subject={actions.subjectOf(card.key)}
          doubts={card.doubts}
          startIn={actions.editing.field}
          onSave={(fields) => actions.save(card, fields)}
          onCancel={() => actions.edit(undefined)}
        />
      </div>
    );
  }

  const look = { pending: "suggested", accepted: "confirmed" }[card.decision as string] ?? "left-out";
  const questions = capture.draft.questions.filter((question) => question.item === card.key);
  const isAsking = questions.length > 0 && (capture.draft.awaiting_clarification || isUnfolded);
  return (
    <article
      className={`card ${look}`}
      ref={element}
      aria-label={headlineText(card, formats)}
      aria-current={isActive}
    >
      <header>
        <span className="kind">
          <KindIcon item={card} />
          {kindLabel(card)}
        </span>
        <span className="controls">
          <Controls card={card} capture={capture} actions={actions} />
        </span>
      </header>
      <Values
        card={card}
        differs={capture.rival?.pairings.find(({ against }) => against === card.key)?.differs}
        lit={lit}
        onLight={onLight}
        onEdit={isPending ? (field) => actions.edit({ key: card.key, field }) : undefined}
      />
      {isPending && (
        <>
          {card.steps && (card.kind !== "update" || !card.evidence?.steps) && (
            <ol className="card-steps">
              {card.steps.map(({ title }) => (
                <li key={title}>{title}</li>
              ))}
            </ol>
          )}
          <Reasons card={card} />
          {card.is_login_code && (
            <p className="card-flag flagged">
              <KeyRound aria-hidden /> This holds a login code. <EraseButton id={capture.id} />
            </p>
          )}
          <BudgetsLeft budgets={card.budgets} />
          {card.duration && !card.evidence?.duration?.span && (
            <p className="quiet">{card.evidence?.duration?.reason}</p>
          )}
          {card.new_names.length > 0 && questions.length === 0 && (
            <p className="quiet">Accepting also adds {listed(card.new_names)}.</p>
          )}
          {card.replaces_debt && (
            <p className="quiet">
              You have accepted its repayment already. This takes the place of the debt that was written for
              that.
            </p>
          )}
          {(card.writes_debt || card.write_debt === false) && (
            <label className="check">
              <input
                type="checkbox"
                checked={card.writes_debt}
                onChange={({ target }) =>
                  actions.amend(card, [{ field: "write_debt", value: String(target.checked) }])
                }
              />
              {FIELD_LABELS.write_debt}
            </label>
          )}
          {capture.draft.flags
            .filter((flag) => flag.item === card.key)
            .map((flag) => (
              <p className="card-flag flagged" key={flag.message} title={flag.message}>
                <TriangleAlert aria-hidden /> {flagName(flag)}
              </p>
            ))}
          <Offers card={card} actions={actions} />
          <ByItem capture={capture} card={card} />
          {isAsking &&
            questions
              .filter((question) => !isAboutSplit(question))
              .map((question) => <QuestionBlock key={question.field} question={question} />)}
          {isAsking && questions.some(isAboutSplit) && (
            <BillQuestion
              key={actions.subjectOf(card.key)}
              draft={capture.draft.id}
              card={card}
              questions={questions.filter(isAboutSplit)}
              subject={actions.subjectOf(card.key)}
            />
          )}
          {!isAsking && !card.complete && (
            <p className="doubt">
              In doubt:{" "}
              {listed(
                card.doubts.map((field) =>
                  field === "kind" ? "what it is" : FIELD_LABELS[field].toLowerCase(),
                ),
              )}
              .{" "}
              {questions.length > 0 && (
                <Button look="link" onClick={() => setUnfolded(true)}>
                  Answer now
                </Button>
              )}
            </p>
          )}
        </>
      )}
    </article>
  );
}

function Controls({ card, capture, actions }: Pick<Props, "card" | "capture" | "actions">) {
  const { go } = useShell();
  const { record } = card;
  const { data: kept } = useRead("show_record", { id: record ?? "" }, { enabled: Boolean(record) });
  if (card.decision === "pending") {
    return (
      <>
        <span className="quiet">Confidence: {card.confidence}%</span>
        <IconButton icon={Check} label="Accept only this" onClick={() => actions.acceptOne(card)} />
        <IconButton
          icon={Pencil}
          label="Edit"
          onClick={() => actions.edit({ key: card.key, field: card.doubts[0] })}
        />
        <IconButton icon={X} label="Leave out" onClick={() => actions.toggleLeftOut(card)} />
      </>
    );
  }
  if (record) {
    return (
      <>
        <span className="quiet">{kept?.status === "deleted" ? "Deleted since" : "Accepted"}</span>
        <IconButton
          icon={ArrowUpRight}
          label="Open in the ledger"
          onClick={() => kept && go(placeOf(kept))}
        />
      </>
    );
  }
  return (
    <>
      <span className="quiet">Left out</span>
      {capture.status === "pending" && (
        <IconButton icon={Undo2} label="Put back" onClick={() => actions.toggleLeftOut(card)} />
      )}
    </>
  );
}
