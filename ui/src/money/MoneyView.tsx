import "./money.css";
import "./tabs.css";

import { Accounts } from "../accounts/Accounts";
import { ComingUp } from "../accounts/ComingUp";
import { Budgets } from "../budgets/Budgets";
import { useTab } from "../components/Tabs";
import { Spending } from "../reports/Spending";
import { IS_PHONE } from "../shell/device";
import { Activity } from "./Activity";
import { ActivityList } from "./ActivityList";
import { Debtors } from "./Debtors";
import { TABS } from "./tabs";

const PAGES = {
  balances: Debtors,
  activity: IS_PHONE ? ActivityList : Activity,
  spending: Spending,
  budgets: Budgets,
  accounts: Accounts,
  coming_up: ComingUp,
};

export function MoneyView() {
  const Shown = PAGES[useTab(TABS)];
  return <Shown />;
}
