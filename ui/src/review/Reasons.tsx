import { ChevronRight } from "lucide-react";

import type { Evidence, Field, ItemView } from "../api/generated";
import { FIELD_LABELS } from "../format/item";

/** Why it was read as this kind and, one click away, why each value is what it is. */
export function Reasons({ card }: { card: ItemView }) {
  const { kind, ...others } = card.evidence ?? {};
  const reasons = Object.entries(others) as [Field, Evidence][];
  if (!kind) return null;
  return (
    <details className="reasons">
      <summary>
        {kind.reason}
        <ChevronRight aria-hidden />
      </summary>
      <dl>
        {reasons.map(([field, { reason, confidence }]) => (
          <div key={field}>
            <dt>{FIELD_LABELS[field]}</dt>
            <dd>{reason}</dd>
            <dd>{confidence}%</dd>
          </div>
        ))}
      </dl>
    </details>
  );
}
