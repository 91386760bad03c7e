import type { Format } from "../api/generated";

export const FORMATS: Record<Format, string> = {
  todoist: "Todoist",
  taskwarrior: "Taskwarrior",
  todo_txt: "todo.txt",
  icalendar: "Calendar",
  markdown: "Markdown checklist",
  splitwise: "Splitwise",
  spliit: "Spliit",
  bank: "Bank statement",
  email: "Email",
};
