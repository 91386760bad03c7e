import "./money.css";
import "./tabs.css";

import { Accounts } from "../accounts/Accounts";
import { ComingUp } from "../accounts/ComingUp";
import { Budgets } from "../budgets/Budgets";
import { useTab } from "../components/Tabs";
import { Spending } from "../reports/Spending";
import { Activity } from "./Activity";
import { Debtors } from "./Debtors";
import { TABS } from "./tabs";

const PAGES = {
  balances: Debtors,
  activity: Activity,
  spending: Spending,
  budgets: Budgets,
  accounts: Accounts,
  coming_up: ComingUp,
};

export function MoneyView() {
  const Shown = PAGES[useTab(TABS)];
  return <Shown />;
}
