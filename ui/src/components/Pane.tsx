import type { ReactNode } from "react";

interface Props {
  label: string;
  /** What can be done, along the foot. */
  bar: ReactNode;
  dock?: ReactNode;
  children: ReactNode;
}

/** The open thing, beside its list. */
export function Pane({ label, bar, dock, children }: Props) {
  return (
    <section className="review record" aria-label={label}>
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls, and may hold nothing else to focus */}
      <div className="review-scroll" tabIndex={0}>
        <div className="record-body">{children}</div>
      </div>
      {dock}
      <div className="review-bar">{bar}</div>
    </section>
  );
}

export function Part({ title, tool, children }: { title: string; tool?: ReactNode; children: ReactNode }) {
  return (
    <section className="part">
      <header>
        <h3 className="eyebrow">{title}</h3>
        {tool}
      </header>
      {children}
    </section>
  );
}
