import { X } from "lucide-react";

import type { RecordView } from "../api/generated";
import { IconButton } from "../components/controls";
import { Detail } from "../ledger/Detail";

/** A record beside the table, which has its width back when this is closed. */
export function OpenRecord({ record, onClose }: { record: RecordView; onClose: () => void }) {
  return (
    <div className="open-record">
      <Detail record={record} />
      <IconButton icon={X} label="Close the record (Esc)" onClick={onClose} />
    </div>
  );
}
