import "../shell/shell.css";

import type { ComponentType } from "react";

import { ActionsView } from "../actions/ActionsView";
import { FindView } from "../find/FindView";
import { FlagsView } from "../flags/FlagsView";
import { InboxView } from "../inbox/InboxView";
import { ListView } from "../lists/ListView";
import { MoneyView } from "../money/MoneyView";
import { OfferSheet } from "../money/OfferSheet";
import { NotesView } from "../notes/NotesView";
import { PeopleView } from "../people/PeopleView";
import { Palette } from "../shell/Palette";
import { type ViewName, useShell } from "../shell/context";
import { ThreadsView } from "../threads/ThreadsView";
import { TimelineView } from "../timeline/TimelineView";
import { TodayView } from "../today/TodayView";
import { More } from "./More";

const SCREENS: Partial<Record<ViewName, ComponentType>> = {
  inbox: InboxView,
  today: TodayView,
  actions: ActionsView,
  list: ListView,
  find: FindView,
  money: MoneyView,
  people: PeopleView,
  threads: ThreadsView,
  notes: NotesView,
  timeline: TimelineView,
  flags: FlagsView,
};

interface Props {
  isSearching: boolean;
  onSearched: () => void;
  /** The suggestion that ticking off a payment made. */
  offered: string | undefined;
  onOffered: () => void;
  onUndo: (way: "undo" | "redo") => void;
}

/** The window's own views, one at a time. */
export function Screens({ isSearching, onSearched, offered, onOffered, onUndo }: Props) {
  const Screen = SCREENS[useShell().place.view];
  return (
    <>
      {Screen ? <Screen /> : <More onUndo={onUndo} />}
      {isSearching && <Palette onClose={onSearched} />}
      {offered && <OfferSheet id={offered} onClose={onOffered} />}
    </>
  );
}
