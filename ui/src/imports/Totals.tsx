import type { ImportTotal, ItemView } from "../api/generated";
import { amountOf, kindLabel } from "../format/item";
import { useFormats } from "../format/locale";

function labelOf(like: ItemView): string {
  if (like.done) return "Done";
  return like.nature === "transfer" ? `${kindLabel(like)} ${like.direction}` : kindLabel(like);
}

/** How many items of each kind a file has, and their sums. */
export function Totals({ totals }: { totals: ImportTotal[] }) {
  const formats = useFormats();
  return (
    totals.length > 0 && (
      <div className="chips">
        {totals.map(({ like, count }) => {
          const words = [`${labelOf(like)}: ${count}`, amountOf(like, formats)].filter(Boolean).join(" · ");
          return (
            <span className="chip" key={words + like.direction}>
              {words}
            </span>
          );
        })}
      </div>
    )
  );
}
