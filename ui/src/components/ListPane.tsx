import type { ReactNode } from "react";

import type { Failure } from "../api/generated";
import { Splitter } from "../panes/Splitter";
import { useLayout } from "../panes/layout";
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
  const { list } = useLayout();
  return (
    <div className="list-pane" style={{ width: list?.width }}>
      <header>
        <h1>{title}</h1>
        {tool}
      </header>
      {tabs && <Tabs tabs={tabs} />}
      {filters && <div className="filters">{filters}</div>}
      {error && <Problem>{error.message}</Problem>}
      {children}
      {list && <Splitter label="Width of the list" extent={list} edge="right" keys={["<", ">"]} />}
    </div>
  );
}
