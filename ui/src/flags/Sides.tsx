import type { FlagView, ItemView } from "../api/generated";
import { KindIcon } from "../components/KindIcon";
import { Button } from "../components/controls";
import { headlineText, kindLabel } from "../format/item";
import { useFormats } from "../format/locale";
import { facts } from "../ledger/facts";

/** What each device did, side by side, with the values that differ marked. */
export function Sides({
  flag: { sides = [], fixes },
  onChoose,
}: {
  flag: FlagView;
  onChoose: (index: number) => void;
}) {
  const formats = useFormats();
  const linesOf = (item: ItemView) => [
    ...facts(item, formats).map(({ field, label, text }) => ({
      label,
      text: field === "notes" ? (item.notes ?? text) : text,
    })),
    ...(item.steps ?? []).map(({ title, done }, index) => ({
      label: `Step ${index + 1}`,
      text: done ? `${title} (done)` : title,
    })),
    ...(item.kind === "note" ? [{ label: "Text", text: item.title }] : []),
    ...(item.kind === "action" ? [{ label: "Done", text: item.done ? "Yes" : "No" }] : []),
  ];
  const all = sides.filter(({ items }) => items.length > 0).map(({ items }) => items.flatMap(linesOf));
  const differs = (line: { label: string; text: string }) =>
    all.some((lines) => !lines.some(({ label, text }) => label === line.label && text === line.text));
  return (
    <div className="sides">
      {sides.map(({ items, notes }, index) => (
        // oxlint-disable-next-line react/no-array-index-key -- a side is known by its place
        <section key={index}>
          <h3 className="eyebrow">Choice {index + 1}</h3>
          {items.length + notes.length === 0 && <p className="card quiet nothing">Not in your ledger</p>}
          {items.map((item) => (
            <article className="card confirmed" key={headlineText(item, formats)}>
              <header>
                <span className="kind">
                  <KindIcon item={item} /> {kindLabel(item)}
                </span>
              </header>
              <strong className="clipped">{headlineText(item, formats)}</strong>
              <dl className="facts">
                {linesOf(item).map((line) => (
                  <div key={line.label + line.text}>
                    <dt>{line.label}</dt>
                    <dd className="prose">
                      {differs(line) ? <span data-differs>{line.text}</span> : line.text}
                    </dd>
                  </div>
                ))}
              </dl>
            </article>
          ))}
          {notes.map((note) => (
            <p className={items.length === 0 ? "card confirmed prose" : "quiet"} key={note}>
              {note}
            </p>
          ))}
          <Button hint={String(index + 1)} onClick={() => onChoose(index)}>
            {fixes[index]?.label}
          </Button>
        </section>
      ))}
    </div>
  );
}
