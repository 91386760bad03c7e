export const TABS = [
  ["everything", "All"],
  ["decisions", "Decisions"],
  ["imports", "Imports"],
  ["rejected", "Rejected"],
  ["snoozed", "Snoozed"],
  ["deleted", "Deleted"],
] as const;
