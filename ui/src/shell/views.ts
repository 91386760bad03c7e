import {
  Banknote,
  CircleCheck,
  Inbox,
  Layers,
  type LucideIcon,
  Settings,
  StickyNote,
  User,
} from "lucide-react";

import type { ViewName } from "./context";

/** Every view, with the letter that follows G to reach it. */
export const VIEWS: { view: ViewName; label: string; icon: LucideIcon; letter: string }[] = [
  { view: "inbox", label: "Inbox", icon: Inbox, letter: "i" },
  { view: "actions", label: "Actions", icon: CircleCheck, letter: "a" },
  { view: "money", label: "Money", icon: Banknote, letter: "m" },
  { view: "people", label: "People", icon: User, letter: "p" },
  { view: "threads", label: "Threads", icon: Layers, letter: "h" },
  { view: "notes", label: "Notes", icon: StickyNote, letter: "n" },
  { view: "settings", label: "Settings", icon: Settings, letter: "s" },
];
