import type { Contents } from "../api/generated";
import { counted } from "../format/words";

export function contentsWords({ captures, records }: Contents): string {
  return `${counted(captures, "capture")} and ${counted(records, "record")}`;
}
