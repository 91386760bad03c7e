import "./papers.css";

import { ChevronLeft, ChevronRight, ZoomIn, ZoomOut } from "lucide-react";
import { type CSSProperties, use, useEffect, useRef, useState } from "react";

import { useRead } from "../api/engine";
import type { Attachment, CardView, MarkView, Place } from "../api/generated";
import { IconButton } from "../components/controls";
import { SaveCopy, usePicture } from "../files/Attachments";
import { useFormats } from "../format/locale";
import { PointingContext, sourcesOf } from "./pointing";

interface Props {
  file: Attachment;
  marks: MarkView[];
  /** The card that was drafted from it. */
  card: CardView | undefined;
  /** Absent once that card can no longer be changed. */
  onUse?: ((mark: MarkView) => void) | undefined;
}

/** A picture or a PDF, on which each value that was read can be pointed at and clicked. */
export function PaperPicture({ file, marks, card, onUse }: Props) {
  const formats = useFormats();
  const { pointed, point } = use(PointingContext);
  const [isLarge, setLarge] = useState(false);
  const [turnedTo, turnTo] = useState<number>();
  const sources = (["amount", "date", "title"] as const).flatMap((field) =>
    sourcesOf(marks, field, card?.[field]),
  );
  const lit = pointed?.isOnCard ? sourcesOf(marks, pointed.field, pointed.values[0]) : [];
  const pages = lit.map(({ place }) => place.page);
  const opened = turnedTo ?? sources[0]?.place.page ?? 0;
  const page = pages.includes(opened) ? opened : (pages[0] ?? opened);
  const { picture, count } = usePage(file, page);

  const frame = useRef<HTMLDivElement>(null);
  const showWanted = () => frame.current && scrollTo(frame.current, "[data-lit], [data-total]");
  useEffect(() => {
    if (pointed?.isOnCard && frame.current) scrollTo(frame.current, "[data-lit]");
  }, [pointed]);

  function label({ field, values: [value = ""], currency }: MarkView): string {
    if (field === "title") return `Use ${value} as the title`;
    return currency
      ? `Use ${formats.money(value, currency)} as the amount`
      : `Use ${formats.day(value)} as the day`;
  }
  return (
    <figure className="paper">
      {picture && (
        // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls
        <div className="paper-frame" ref={frame} tabIndex={0} role="group" aria-label={file.name}>
          <div className="paper-page" data-large={isLarge || undefined}>
            <img alt="" src={picture} onLoad={showWanted} />
            {marks
              .filter(({ place }) => place.page === page)
              .map((mark) => (
                <button
                  type="button"
                  key={`${mark.field} ${mark.place.from.join()}`}
                  style={boxOf(mark.place)}
                  // The keyboard has the card's form, and a receipt has dozens of these.
                  tabIndex={-1}
                  aria-label={label(mark)}
                  title={onUse && label(mark)}
                  disabled={!onUse}
                  data-source={sources.includes(mark) || undefined}
                  data-total={(lit.length === 0 && mark === sources[0]) || undefined}
                  data-lit={lit.includes(mark) || undefined}
                  onPointerEnter={() => point({ field: mark.field, values: mark.values, isOnCard: false })}
                  onPointerLeave={() => point(undefined)}
                  onClick={() => onUse?.(mark)}
                />
              ))}
          </div>
        </div>
      )}
      <figcaption>
        <SaveCopy file={file} />
        {count > 1 && (
          <>
            <IconButton
              icon={ChevronLeft}
              label="Previous page"
              disabled={page === 0}
              onClick={() => turnTo(page - 1)}
            />
            <span className="quiet">
              {page + 1} of {count}
            </span>
            <IconButton
              icon={ChevronRight}
              label="Next page"
              disabled={page + 1 >= count}
              onClick={() => turnTo(page + 1)}
            />
          </>
        )}
        {picture && (
          <IconButton
            icon={isLarge ? ZoomOut : ZoomIn}
            label={isLarge ? "Fit to the width" : "Enlarge"}
            onClick={() => setLarge(!isLarge)}
          />
        )}
      </figcaption>
    </figure>
  );
}

function usePage(file: Attachment, page: number): { picture: string | undefined; count: number } {
  // One that could not be read would only fail again, and slowly.
  const enabled = /\.pdf$/i.test(file.name) && !(file.read && "failed" in file.read);
  const { data } = useRead(
    "draw_pdf_page",
    { sha256: file.sha256, page },
    { enabled, keep: true, neverChanges: true },
  );
  const own = usePicture(file);
  return { picture: data ? `data:image/jpeg;base64,${data.jpeg}` : own, count: data?.pages ?? 1 };
}

/** A place's lengths are in ten-thousandths of the page's width, which is also what a margin's percent is of. */
function boxOf({ from: [left, top], to: [right, bottom], height }: Place): CSSProperties {
  return {
    marginLeft: `${left / 100}%`,
    marginTop: `${top / 100}%`,
    width: `${Math.hypot(right - left, bottom - top) / 100}%`,
    paddingTop: `${height / 100}%`,
    transform: `rotate(${Math.atan2(bottom - top, right - left)}rad) translateY(-50%)`,
  };
}

/** Only the frame moves, or the card would slide from under the pointer. */
function scrollTo(frame: HTMLElement, selector: string) {
  const [mark, seen] = [
    frame.querySelector(selector)?.getBoundingClientRect(),
    frame.getBoundingClientRect(),
  ];
  if (!mark) return;
  const by = (start: "top" | "left", end: "bottom" | "right") =>
    mark[start] < seen[start] || mark[end] > seen[end]
      ? (mark[start] + mark[end] - seen[start] - seen[end]) / 2
      : 0;
  frame.scrollBy(by("left", "right"), by("top", "bottom"));
}
