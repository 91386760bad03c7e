import { User } from "lucide-react";
import { useState } from "react";

import { useRead } from "../api/engine";
import { usePages } from "../api/usePages";
import { Empty } from "../components/Empty";
import { Ledger } from "../ledger/Ledger";

export function PeopleView() {
  const groups = useRead("vocabulary", {}).data?.groups ?? [];
  const [chosen, setGroup] = useState("");
  const group = groups.includes(chosen) ? chosen : "";
  const everyone = usePages("list", { kind: "person" });
  const members = useRead("members", { group }, { enabled: group !== "", keep: true });
  return (
    <Ledger
      title="People"
      filters={
        groups.length > 0 && (
          <select aria-label="Group" value={group} onChange={({ target }) => setGroup(target.value)}>
            <option value="">Everyone</option>
            {groups.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        )
      }
      pages={group && members.data ? { rows: members.data, error: members.error } : everyone}
      blank={{ kind: "person", ...(group && { groups: [group] }) }}
      empty={
        <Empty
          icon={User}
          title="No people yet"
          examples={[["Ana owes me 12.50 for lunch", "A debt, and a page for Ana"]]}
        >
          People are added when you accept something that names them. Each has a balance and a history.
        </Empty>
      }
    />
  );
}
