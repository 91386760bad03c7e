export const TABS = [
  ["everything", "All"],
  ["decisions", "Decisions"],
  ["rejected", "Rejected"],
  ["snoozed", "Snoozed"],
  ["imports", "Imports"],
  ["deleted", "Deleted"],
] as const;
