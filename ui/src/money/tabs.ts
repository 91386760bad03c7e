export const TABS = [
  ["balances", "Balances"],
  ["activity", "Activity"],
  ["spending", "Spending"],
] as const;
