export const TABS = [
  ["open", "Open"],
  ["waiting", "Waiting"],
  ["someday", "Someday"],
  ["done", "Done"],
  ["calendar", "Calendar"],
] as const;
