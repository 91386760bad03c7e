import type { ReactNode } from "react";

import type { Failure } from "../api/generated";
import { type Tab, Tabs } from "./Tabs";
import { Problem } from "./controls";

export interface Heading {
  title: string;
  /** Beside the title. */
  tool?: ReactNode;
  tabs?: readonly [Tab, ...Tab[]] | undefined;
  /** Under the tabs. */
  filters?: ReactNode;
}

/** The left side of a view: its name, its tabs and its list. */
export function ListPane({
  title,
  tool,
  tabs,
  filters,
  error,
  children,
}: Heading & { error?: Failure | null; children?: ReactNode }) {
  return (
    <div className="list-pane">
      <header>
        <h1>{title}</h1>
        {tool}
      </header>
      {tabs && <Tabs tabs={tabs} />}
      {filters && <div className="filters">{filters}</div>}
      {error && <Problem>{error.message}</Problem>}
      {children}
    </div>
  );
}
