export const TABS = [
  ["open", "Open"],
  ["waiting", "Waiting"],
  ["someday", "Someday"],
  ["lists", "Lists"],
  ["done", "Done"],
  ["day", "Day"],
  ["week", "Week"],
  ["calendar", "Month"],
] as const;

export const CALENDAR_TABS = ["day", "week", "calendar"] as const;
export type CalendarTab = (typeof CALENDAR_TABS)[number];

export function isCalendarTab(tab: string | undefined): tab is CalendarTab {
  return CALENDAR_TABS.some((own) => own === tab);
}
