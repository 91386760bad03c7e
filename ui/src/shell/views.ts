import {
  Banknote,
  ChartColumn,
  CircleCheck,
  Clock,
  Inbox,
  Layers,
  ListFilter,
  type LucideIcon,
  Settings,
  StickyNote,
  Sun,
  TriangleAlert,
  User,
} from "lucide-react";

import type { ViewName } from "./context";

/** Every view, with the letter that follows G to reach it. */
export const VIEWS: { view: ViewName; label: string; icon: LucideIcon; letter: string }[] = [
  { view: "inbox", label: "Inbox", icon: Inbox, letter: "i" },
  { view: "today", label: "Today", icon: Sun, letter: "t" },
  { view: "actions", label: "Actions", icon: CircleCheck, letter: "a" },
  { view: "money", label: "Money", icon: Banknote, letter: "m" },
  { view: "people", label: "People", icon: User, letter: "p" },
  { view: "threads", label: "Threads", icon: Layers, letter: "h" },
  { view: "notes", label: "Notes", icon: StickyNote, letter: "n" },
  { view: "find", label: "Find", icon: ListFilter, letter: "d" },
  { view: "timeline", label: "Timeline", icon: Clock, letter: "l" },
  { view: "flags", label: "AI Flags", icon: TriangleAlert, letter: "f" },
  { view: "insights", label: "Insights", icon: ChartColumn, letter: "o" },
  { view: "settings", label: "Settings", icon: Settings, letter: "s" },
];
