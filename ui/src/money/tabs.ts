export const TABS = [
  ["balances", "Balances"],
  ["activity", "Activity"],
  ["spending", "Spending"],
  ["budgets", "Budgets"],
  ["accounts", "Accounts"],
  ["coming_up", "Coming up"],
] as const;
