import { useRead, write } from "../api/engine";
import { KindIcon } from "../components/KindIcon";
import { Sheet } from "../components/Sheet";
import { Button, Problem, focusOnMount } from "../components/controls";
import { detailsText, headlineText } from "../format/item";
import { useFormats } from "../format/locale";
import { pendingCards } from "../review/cards";
import { useShell } from "../shell/context";

/** The expense that ticking off a payment suggests. Closed unanswered, it waits in the inbox. */
export function OfferSheet({ id, onClose }: { id: string; onClose: () => void }) {
  const { go, report } = useShell();
  const formats = useFormats();
  const { data: capture, error } = useRead("show_capture", { id });
  if (!capture)
    return (
      error && (
        <Sheet label="Record the payment?" onClose={onClose}>
          <div className="sheet-body">
            <Problem>{error.message}</Problem>
          </div>
        </Sheet>
      )
    );
  const { draft } = capture;
  const then = (act: () => void) => () => {
    onClose();
    act();
  };
  const accept = () =>
    report(
      write("accept", { id: draft.id, seen: draft.fingerprint }).then(() => ({
        step: "Recorded the payment",
      })),
    );
  return (
    <Sheet label="Record the payment?" onClose={onClose}>
      <header>
        <h2>Record the payment?</h2>
      </header>
      <div className="sheet-body">
        {pendingCards(draft).map((card) => (
          <div className="card suggested offered" key={card.key}>
            <KindIcon item={card} />
            <strong>{headlineText(card, formats)}</strong>
            <span className="quiet">{detailsText(card, formats)}</span>
          </div>
        ))}
        {draft.flags.map(({ id: key, message }) => (
          <p className="flagged" key={key}>
            {message}
          </p>
        ))}
        <div className="form-foot">
          <span>Esc leaves it in the inbox.</span>
          <Button onClick={then(() => report(write("reject", { ids: [draft.id] })))}>No</Button>
          <Button onClick={then(() => go({ view: "inbox", id }))}>Edit</Button>
          <Button
            look="primary"
            hint="↵"
            ref={draft.flags.length === 0 ? focusOnMount : undefined}
            onClick={then(accept)}
          >
            Accept
          </Button>
        </div>
      </div>
    </Sheet>
  );
}
