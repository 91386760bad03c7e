import type { Batch, Format } from "../api/generated";
import { counted } from "../format/words";

export const FORMATS: Record<Format, string> = {
  todoist: "Todoist",
  ticktick: "TickTick",
  google_tasks: "Google Tasks",
  taskwarrior: "Taskwarrior",
  todo_txt: "todo.txt",
  icalendar: "Calendar",
  markdown: "Markdown checklist",
  splitwise: "Splitwise",
  spliit: "Spliit",
  bank: "Bank statement",
  ofx: "OFX statement",
  qif: "QIF statement",
  camt: "CAMT statement",
  email: "Email",
};

export function isFromBank(format: Format | undefined): boolean {
  return format === "bank" || format === "ofx" || format === "qif" || format === "camt";
}

export function isFromGroup(format: Format | undefined): boolean {
  return format === "splitwise" || format === "spliit";
}

/** A bank's file may bring nothing new but its balances. */
export function contentsOf({ format, rows }: Pick<Batch, "format" | "rows">): string {
  return `${FORMATS[format]} · ${rows > 0 ? counted(rows, "row") : "balances only"}`;
}
