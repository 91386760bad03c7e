import "./ledger.css";

import type { RecordView } from "../api/generated";
import { JobPane } from "../jobs/JobPane";
import { PersonPane } from "../people/PersonPane";
import { ThreadPane } from "../threads/ThreadPane";
import { DeletedPane } from "./DeletedPane";
import { RecordPane } from "./RecordPane";

/** One record of any kind, with the Context Dock beside it. */
export function Detail({ record }: { record: RecordView }) {
  if (record.status === "deleted") return <DeletedPane record={record} />;
  if (record.job) return <JobPane record={record} />;
  if (record.kind === "person") return <PersonPane record={record} />;
  if (record.kind === "thread" || record.kind === "bucket") return <ThreadPane record={record} />;
  return <RecordPane record={record} />;
}
