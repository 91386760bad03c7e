import "./accounts.css";

import { Banknote, CreditCard, Landmark, Wallet } from "lucide-react";
import { useMemo } from "react";

import { useRead } from "../api/engine";
import type { AccountView } from "../api/generated";
import { Empty } from "../components/Empty";
import { ListPane } from "../components/ListPane";
import { RowList } from "../components/RowList";
import { useCurrent } from "../components/useCurrent";
import { groupBy } from "../format/groupBy";
import { ACCOUNT_TYPES } from "../format/item";
import { useFormats } from "../format/locale";
import { ImportLink } from "../imports/ImportLink";
import { AddByHand } from "../ledger/AddByHand";
import { TABS } from "../money/tabs";
import { Split } from "../panes/Split";
import { useShell } from "../shell/context";
import { type Account, AccountPane } from "./AccountPane";
import { FigureRow } from "./FigureRow";
import { NetWorth } from "./NetWorth";

const ICONS = { current: Landmark, savings: Landmark, card: CreditCard, cash: Banknote, wallet: Wallet };

export function Accounts() {
  const { place } = useShell();
  const { data, error } = useRead("accounts", {});
  const accounts = useMemo(() => data && onceEach(data), [data]);
  const { rows, current } = useCurrent(accounts, place);
  return (
    <Split isEmpty={rows?.length === 0}>
      <ListPane
        title="Money"
        tabs={TABS}
        error={error}
        tool={<AddByHand blank={{ kind: "account" }} />}
        filters={current && <NetWorth />}
      >
        {rows && current && (
          <RowList label="Accounts" rows={rows} current={current.id}>
            {(account) => <AccountRow account={account} />}
          </RowList>
        )}
      </ListPane>
      {current && <AccountPane key={current.id} account={current} />}
      {rows?.length === 0 && (
        <Empty icon={Landmark} title="No accounts yet">
          Add a bank account, a card or your cash, to see its balance and what moved in it. Accounts are
          optional. <ImportLink />
        </Empty>
      )}
    </Split>
  );
}

/** The engine lists an account once for each currency, its own first. */
function onceEach(views: AccountView[]): Account[] {
  return [...groupBy(views, ({ id }) => id).values()].flatMap((balances) =>
    balances[0] ? { ...balances[0], balances } : [],
  );
}

function AccountRow({ account }: { account: Account }) {
  const formats = useFormats();
  const { account_type: type, digits, balances } = account;
  return (
    <FigureRow
      icon={ICONS[type ?? "current"]}
      title={account.account}
      figure={formats.money(account.balance, account.currency)}
      warning={balances.some(({ bank }) => bank && !bank.matches) && "Differs from the bank"}
      details={[
        ...balances.slice(1).map(({ balance, currency }) => `Also ${formats.money(balance, currency)}`),
        account.is_default && "Default",
        type && ACCOUNT_TYPES[type],
        digits && `Ends in ${digits}`,
      ]}
    />
  );
}
