import type { LucideIcon } from "lucide-react";

interface Props {
  icon: LucideIcon;
  title: string;
  figure: string;
  /** Under the title, or beside it in a wide list. */
  details: (string | false | null | undefined)[];
  /** What is wrong, which goes before the details. */
  warning?: string | false | null | undefined;
  isSuggested?: boolean;
}

/** A row like a record's, for a figure that the engine has worked out. */
export function FigureRow({ icon: Icon, title, figure, details, warning, isSuggested }: Props) {
  const under = [warning, ...details].filter(Boolean).join(" · ");
  return (
    <div className={isSuggested ? "record-row suggestion" : "record-row"}>
      <Icon aria-hidden />
      <div>
        <div className="row-line">
          <span className="clipped" dir="auto">
            {title}
          </span>
          <span className="figure">{figure}</span>
        </div>
        {under && (
          <div className={warning ? "row-line doubt" : "row-line quiet"}>
            <span className="clipped">{under}</span>
          </div>
        )}
      </div>
    </div>
  );
}
