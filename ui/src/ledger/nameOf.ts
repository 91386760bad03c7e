import type { RecordView } from "../api/generated";
import { headlineText } from "../format/item";
import type { Formats } from "../format/locale";
import { quoted } from "../format/words";

/** What a message calls a record. A debt may have no title. */
export function nameOf(record: RecordView, formats: Formats): string {
  return quoted(record.title || headlineText(record, formats));
}
