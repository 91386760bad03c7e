import "./empty.css";

import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

import { useShell } from "../shell/context";

interface Props {
  icon: LucideIcon;
  title: string;
  /** Captures to try, each with what it gives. */
  examples?: [text: string, gives: string][];
  children: ReactNode;
}

/** Says what belongs in a view, and offers words that would put something there. */
export function Empty({ icon: Icon, title, examples = [], children }: Props) {
  const { type } = useShell();
  return (
    <div className="empty">
      <div>
        <Icon aria-hidden />
        <h2>{title}</h2>
        <p>{children}</p>
        {examples.length > 0 && <h3 className="eyebrow">{examples.length > 1 ? "Try one" : "Try this"}</h3>}
        {examples.map(([text, gives]) => (
          <button type="button" key={text} onClick={() => type(text)}>
            <span>{text}</span>
            <span className="quiet">{gives}</span>
          </button>
        ))}
      </div>
    </div>
  );
}
