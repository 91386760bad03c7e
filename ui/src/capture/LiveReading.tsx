import { TriangleAlert, Undo2, X } from "lucide-react";

import type { DraftView, Mention, Span } from "../api/generated";
import { KindIcon } from "../components/KindIcon";
import { Button } from "../components/controls";
import { FLAG_NAMES } from "../flags/topics";
import { detailsText, headlineText, kindLabel } from "../format/item";
import { useFormats } from "../format/locale";
import { wordsAt } from "../format/spans";
import { counted } from "../format/words";
import { MENTION_NOUNS, isReady, shownCards } from "../review/cards";
import type { Typing } from "./useTyping";

interface Props {
  draft: DraftView;
  typing: Typing;
  mentions: Mention[];
  onLiteral: (literal: Span[]) => void;
  onSave: (andAccept: boolean) => void;
}

const MOST_LINES = 8;
const MOST_HIGHLIGHTS = 12;

/** How the words in the box are being read. */
export function LiveReading({ draft, typing, mentions, onLiteral, onSave }: Props) {
  const formats = useFormats();
  const cards = shownCards(draft);
  return (
    <>
      <ul className="live-items" aria-label="Suggested">
        {cards.slice(0, MOST_LINES).map((card) => (
          <li key={card.key}>
            <span className="kind">
              <KindIcon item={card} />
              {kindLabel(card)}
            </span>
            <strong className="clipped">{headlineText(card, formats)}</strong>
            <span className="quiet clipped">{detailsText(card, formats)}</span>
            {!card.complete && <span className="doubt">Will ask</span>}
            {draft.flags
              .filter((flag) => flag.item === card.key)
              .slice(0, 1)
              .map(({ kind }) => (
                <span className="flagged" key={kind}>
                  <TriangleAlert aria-hidden /> {FLAG_NAMES[kind]}
                </span>
              ))}
          </li>
        ))}
        {cards.length > MOST_LINES && (
          <li className="quiet">and {counted(cards.length - MOST_LINES, "more suggestion")}</li>
        )}
      </ul>
      <div className="live-foot">
        <div className="chips">
          {mentions.slice(0, MOST_HIGHLIGHTS).map(({ text, type, span }) => (
            <button
              type="button"
              className="chip"
              key={span.start}
              title={`That is not ${MENTION_NOUNS[type]}`}
              aria-label={`${text} is not ${MENTION_NOUNS[type]}`}
              onClick={() => onLiteral([...typing.literal, span])}
            >
              {text} <X aria-hidden />
            </button>
          ))}
          {typing.literal.map((span) => (
            <button
              type="button"
              className="chip quiet"
              key={span.start}
              title="Read these words again"
              onClick={() => onLiteral(typing.literal.filter((other) => other !== span))}
            >
              {wordsAt(typing.text, span)} <Undo2 aria-hidden />
            </button>
          ))}
        </div>
        <Button hint="Ctrl ↵" disabled={!isReady(draft)} onClick={() => onSave(true)}>
          Save and accept
        </Button>
        <Button look="primary" hint="↵" onClick={() => onSave(false)}>
          Save to inbox
        </Button>
      </div>
    </>
  );
}
