import "./find.css";

import { X } from "lucide-react";

import type { Chip } from "../api/generated";

interface Props {
  chips: Chip[];
  onChoose: (index: number) => void;
  onRemove: (index: number) => void;
}

/** Each condition of a filter, to change or to take away. */
export function Chips({ chips, onChoose, onRemove }: Props) {
  return chips.map(({ label }, index) => (
    // oxlint-disable-next-line react/no-array-index-key -- a condition may be there twice
    <span className="filter-chip" key={index}>
      <button type="button" className="clipped" title="Change" dir="auto" onClick={() => onChoose(index)}>
        {label}
      </button>
      <button type="button" aria-label={`Remove ${label}`} onClick={() => onRemove(index)}>
        <X aria-hidden />
      </button>
    </span>
  ));
}
