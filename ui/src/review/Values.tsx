import { Folder } from "lucide-react";
import { use } from "react";

import type { Field, ItemView, Span } from "../api/generated";
import { BillTable } from "../bills/BillTable";
import { FIELD_LABELS, details, headline } from "../format/item";
import { useFormats } from "../format/locale";
import { overlaps } from "../format/spans";
import { PointingContext, isSame } from "../papers/pointing";

interface Props {
  card: ItemView & { doubts?: Field[] };
  /** The fields in which another reading disagrees. */
  differs?: Field[];
  lit: Span | undefined;
  onLight: (span: Span | undefined) => void;
  /** Absent once the card can no longer be changed. */
  onEdit?: (field: Field) => void;
}

/** A card's headline and chips. Pointing at a value lights its source, and the other way round. */
export function Values({ card, differs = [], lit, onLight, onEdit }: Props) {
  const formats = useFormats();
  const { pointed, point } = use(PointingContext);

  function linked(field: Field) {
    const evidence = card.evidence?.[field];
    // One chip shows the day and the time, which may have been written apart.
    const spans = [evidence?.span, field === "date" ? card.evidence?.time?.span : undefined].filter(
      (span) => span !== undefined,
    );
    const starts = spans.map((span) => span.start);
    const whole =
      spans.length > 0
        ? { start: Math.min(...starts), end: Math.max(...spans.map((span) => span.end)) }
        : undefined;
    // A title often spans its whole clause, so it is lit only by itself.
    const isLit =
      field === "title"
        ? lit !== undefined && whole?.start === lit.start && whole.end === lit.end
        : overlaps(whole, lit);
    const value = field === "amount" || field === "date" || field === "title" ? card[field] : undefined;
    const isOnPaper = pointed?.field === field && !pointed.isOnCard && isSame(field, value, pointed.values);
    const show = (isShown: boolean) => () => {
      onLight(isShown ? whole : undefined);
      point(isShown && value ? { field, values: [value], isOnCard: true } : undefined);
    };
    return {
      title: evidence?.reason,
      "data-lit": isLit || isOnPaper || undefined,
      "data-doubt": (onEdit && card.doubts?.includes(field)) || undefined,
      "data-differs": differs.includes(field) || (field === "date" && differs.includes("time")) || undefined,
      onPointerEnter: show(true),
      onPointerLeave: show(false),
      onFocus: show(true),
      onBlur: show(false),
    };
  }

  // The table says who paid, and each share.
  const chips = details(card, formats).filter(
    ({ field }) => !card.shares || !["paid", "shares"].includes(field),
  );
  return (
    <>
      <h3 dir="auto" className={card.kind === "note" ? "prose" : undefined}>
        {headline(card, formats).map(({ text, field }) =>
          field ? (
            <span key={field} {...linked(field)}>
              {text}
            </span>
          ) : (
            text
          ),
        )}
      </h3>
      {chips.length > 0 && (
        <div className="chips">
          {chips.map(({ text, field }) =>
            onEdit ? (
              <button
                type="button"
                className="chip"
                key={field}
                aria-label={`${FIELD_LABELS[field]}: ${text}`}
                onClick={() => onEdit(field)}
                {...linked(field)}
              >
                {field === "bucket" && <Folder aria-hidden />}
                {text}
              </button>
            ) : (
              <span className="chip" key={field} {...linked(field)}>
                {field === "bucket" && <Folder aria-hidden />}
                {text}
              </span>
            ),
          )}
        </div>
      )}
      <BillTable item={card} />
    </>
  );
}
