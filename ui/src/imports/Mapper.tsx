import { useState } from "react";

import type { Bank, Column, Layout } from "../api/generated";
import { Button } from "../components/controls";

const ROLES: Record<Column, string> = {
  date: "Date",
  title: "Description",
  memo: "Memo",
  balance: "Balance",
  amount: "Amount",
  out: "Money out",
  in: "Money in",
  sign: "Direction (debit or credit)",
  from: "Payer",
  to: "Payee",
  currency: "Currency",
  fee: "Fee",
  state: "Status (pending or not)",
  category: "Category",
  card: "Card number",
  id: "The bank’s id",
  account: "Account, if there are several",
};

interface Props {
  /** How the engine read the file. */
  bank: Bank;
  /** What the owner has said of it. The rest is left for the engine to work out again. */
  said: Layout | undefined;
  /** It opens by itself when the file cannot be read well without it. */
  isNeeded: boolean;
  /** While the engine asks, `bank` has only what was said, and not what it would work out. */
  isAsking: boolean;
  onChange: (layout: Layout | undefined) => void;
}

/** Says which of a bank's columns is which. */
export function Mapper({ bank: { headings, example, layout }, said, isNeeded, isAsking, onChange }: Props) {
  const [wasNeeded, setNeeded] = useState(false);
  if (isNeeded && !wasNeeded) setNeeded(true);
  const shown = { ...layout, ...said, columns: { ...layout.columns, ...said?.columns } };
  const say = (more: Partial<Layout>) => onChange({ columns: {}, ...said, ...more });

  function assign(role: Column, column: string) {
    // The money is in one column or in a pair, and the engine takes the three roles as one answer.
    const { out = "", in: into = "" } = shown.columns;
    const pair = { amount: "", out, in: into };
    const sums: Layout["columns"] | undefined = { amount: { out: "", in: "" }, out: pair, in: pair }[
      role as string
    ];
    const others = Object.entries(said?.columns ?? {}).filter(([, own]) => !column || own !== column);
    say({ columns: { ...Object.fromEntries(others), ...(column && sums), [role]: column } });
  }
  const choice = (label: string, name: "spending_is_positive" | "day_first", yes: string, no: string) => (
    <label className="field">
      <span>{label}</span>
      <select
        value={String(shown[name] ?? "")}
        onChange={({ target }) => say({ [name]: target.value === "true" })}
      >
        {shown[name] === undefined && <option value="">As the file shows</option>}
        <option value="false">{no}</option>
        <option value="true">{yes}</option>
      </select>
    </label>
  );
  return (
    <details open={wasNeeded}>
      <summary className="quiet">Columns</summary>
      <div className="mapper">
        {(Object.keys(ROLES) as Column[]).map((role) => (
          <label className="field" key={role} data-role={role}>
            <span>{ROLES[role]}</span>
            <select value={shown.columns[role] ?? ""} onChange={({ target }) => assign(role, target.value)}>
              <option value="">
                {isAsking && shown.columns[role] === undefined ? "Not chosen" : "None"}
              </option>
              {headings.map((heading, index) => (
                // oxlint-disable-next-line react/no-array-index-key -- headings can repeat
                <option key={index} value={index + 1}>
                  {[heading, example[index]?.slice(0, 24)].filter(Boolean).join(": ") ||
                    `Column ${index + 1}`}
                </option>
              ))}
            </select>
          </label>
        ))}
        {shown.columns.sign ? (
          <label className="field">
            <span>Direction’s code for money out</span>
            <input
              placeholder="e.g. DR"
              spellCheck={false}
              autoComplete="off"
              value={shown.out_code ?? ""}
              onChange={({ target }) => say({ out_code: target.value || undefined })}
            />
          </label>
        ) : (
          choice("Spending is", "spending_is_positive", "Positive", "Negative")
        )}
        {choice("Dates have first", "day_first", "The day", "The month")}
        {said && (
          <Button look="link" onClick={() => onChange(undefined)}>
            Forget my answers
          </Button>
        )}
      </div>
    </details>
  );
}
