import { Archive, Layers } from "lucide-react";

import { usePages } from "../api/usePages";
import { Empty } from "../components/Empty";
import { useTab } from "../components/Tabs";
import { capitalised } from "../format/words";
import { Ledger } from "../ledger/Ledger";

const TABS = [
  ["thread", "Threads"],
  ["bucket", "Buckets"],
] as const;

export function ThreadsView() {
  const kind = useTab(TABS);
  return <List key={kind} kind={kind} />;
}

function List({ kind }: { kind: "thread" | "bucket" }) {
  const empty =
    kind === "thread" ? (
      <Empty
        icon={Layers}
        title="No threads yet"
        examples={[["book the van for saturday #move", "An action in a new thread"]]}
      >
        A thread is an ongoing matter, such as a move or a claim, that gathers its actions, money and notes.
      </Empty>
    ) : (
      <Empty icon={Archive} title="No buckets">
        A bucket is an area of life, such as Business or Legal. N adds one.
      </Empty>
    );
  return (
    <Ledger
      title="Threads"
      tabs={TABS}
      pages={usePages("list", { kind })}
      section={kind === "thread" ? ({ status }) => capitalised(status) : undefined}
      blank={{ kind }}
      empty={empty}
    />
  );
}
