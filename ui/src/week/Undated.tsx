import { PriorityMark } from "../components/PriorityMark";
import { Button, reveal } from "../components/controls";
import { capitalised, firstLine } from "../format/words";
import { placeOf, useShell } from "../shell/context";
import { dragEntry } from "./dragging";
import type { Movable, Plan } from "./usePlan";

/** The actions that have no day, to be dragged onto one. */
export function Undated({
  entries,
  plan,
  onMore,
}: {
  entries: Movable[];
  plan: Plan;
  onMore: (() => void) | undefined;
}) {
  const { go } = useShell();
  const { pending } = plan;
  return (
    <aside
      className="undated"
      aria-label="Actions with no day"
      data-target={(pending && !pending.times) || undefined}
    >
      <h2 className="eyebrow">No day yet</h2>
      {entries.length === 0 && (
        <p className="quiet">Every action has a day. Drag one here to take its day away.</p>
      )}
      {entries.map((entry) => (
        <button
          type="button"
          key={entry.key}
          ref={entry.key === plan.chosen ? reveal : undefined}
          aria-pressed={entry.key === plan.chosen}
          data-dragged={entry.key === pending?.key || undefined}
          onPointerDown={(press) => dragEntry(press, entry, plan)}
          onClick={() => plan.choose(entry.key)}
          onDoubleClick={() => go(placeOf(entry.record))}
        >
          <span className="clipped" dir="auto">
            {capitalised(firstLine(entry.record.title))}
          </span>
          <PriorityMark priority={entry.record.priority} />
        </button>
      ))}
      {onMore && (
        <Button look="link" onClick={onMore}>
          Show more
        </Button>
      )}
    </aside>
  );
}
