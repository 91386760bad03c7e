import { ChevronDown, ChevronUp, ChevronsUp } from "lucide-react";

import type { Priority } from "../api/generated";

const ICONS = { high: ChevronsUp, medium: ChevronUp, low: ChevronDown };

export function PriorityMark({ priority }: { priority: Priority | undefined }) {
  const Icon = priority && ICONS[priority];
  return (
    Icon && (
      <Icon className="priority" data-priority={priority} role="img" aria-label={`${priority} priority`} />
    )
  );
}
