import { Check, X } from "lucide-react";

import type { CaptureView } from "../api/generated";
import { KindIcon } from "../components/KindIcon";
import { Swipe } from "../components/Swipe";
import { detailsText, headlineText } from "../format/item";
import { useFormats } from "../format/locale";
import { isReady, pendingCards } from "../review/cards";
import { InboxRow } from "./InboxRow";
import type { Decisions } from "./useDecisions";

const MOST_SHOWN = 3;

/** With its suggestions under its words. A swipe accepts only what is all in sight, and in no doubt. */
export function PhoneInboxRow({ capture, decisions }: { capture: CaptureView; decisions: Decisions }) {
  const formats = useFormats();
  const cards = pendingCards(capture.draft);
  const canAccept = isReady(capture.draft) && cards.length <= MOST_SHOWN;
  return (
    <Swipe
      right={canAccept && { label: "Accept", icon: Check, run: () => decisions.accept(capture) }}
      left={{ label: "Reject", icon: X, run: () => decisions.reject([capture]) }}
    >
      <InboxRow capture={capture} />
      {cards.slice(0, MOST_SHOWN).map((card) => (
        <div className="row-suggestion" key={card.key}>
          <KindIcon item={card} />
          <span dir="auto">
            {headlineText(card, formats).slice(0, 200)}{" "}
            <span className="quiet">{detailsText(card, formats)}</span>
          </span>
        </div>
      ))}
    </Swipe>
  );
}
