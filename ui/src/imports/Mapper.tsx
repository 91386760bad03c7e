import type { Bank, Column, Layout } from "../api/generated";

const ROLES: [Column, string][] = [
  ["date", "Date"],
  ["title", "Description"],
  ["amount", "Amount, with a sign"],
  ["out", "Money out"],
  ["in", "Money in"],
  ["currency", "Currency"],
];

/** Says which of a bank's columns is which. It is remembered for files with the same headings. */
export function Mapper({
  bank: { headings, example, layout },
  onChange,
}: {
  bank: Bank;
  onChange: (layout: Layout) => void;
}) {
  function assign(role: Column, column: string) {
    const others =
      role === "amount" ? { out: "", in: "" } : role === "out" || role === "in" ? { amount: "" } : {};
    onChange({ ...layout, columns: { ...layout.columns, ...(column && others), [role]: column } });
  }
  const choice = (label: string, name: "spending_is_positive" | "day_first", yes: string, no: string) => (
    <label className="field">
      <span>{label}</span>
      <select
        value={String(layout[name] ?? false)}
        onChange={({ target }) => onChange({ ...layout, [name]: target.value === "true" })}
      >
        <option value="false">{no}</option>
        <option value="true">{yes}</option>
      </select>
    </label>
  );
  return (
    <div className="mapper">
      {ROLES.map(([role, label]) => (
        <label className="field" key={role}>
          <span>{label}</span>
          <select value={layout.columns[role] ?? ""} onChange={({ target }) => assign(role, target.value)}>
            <option value="">None</option>
            {headings.map((heading, index) => (
              // oxlint-disable-next-line react/no-array-index-key -- headings can repeat
              <option key={index} value={index + 1}>
                {[heading, example[index]?.slice(0, 24)].filter(Boolean).join(": ")}
              </option>
            ))}
          </select>
        </label>
      ))}
      {choice("Spending is", "spending_is_positive", "Positive", "Negative")}
      {choice("Dates have first", "day_first", "The day", "The month")}
    </div>
  );
}
