import { Folder, FolderInput, FolderOutput, FolderPlus, Merge, Pencil, Tag } from "lucide-react";
import type { ReactNode } from "react";

import { write } from "../api/engine";
import type { CategoryView, Done } from "../api/generated";
import type { Pick } from "../components/Picker";
import { counted, quoted } from "../format/words";

const fits = (name: string, text: string) => name.toLowerCase().includes(text.trim().toLowerCase());
const groupsOf = (categories: CategoryView[]) => [...new Set(categories.flatMap(({ group }) => group ?? []))];

/** The categories that fit the text, each under its group. */
export function namePicks(categories: CategoryView[], text: string, choose: (name: string) => void): Pick[] {
  return [
    ...groupsOf(categories)
      .filter((group) => !categories.some(({ name }) => name === group))
      .map((name) => ({ id: name, icon: <Folder aria-hidden />, label: name, detail: "Group" })),
    ...categories.map(({ name, group, records }) => ({
      id: name,
      icon: <Tag aria-hidden />,
      label: group ? `${group} › ${name}` : name,
      detail: records > 0 && counted(records, "record"),
    })),
  ]
    .filter(({ label }) => fits(label, text))
    .toSorted((a, b) => a.label.localeCompare(b.label))
    .map((pick) => ({ ...pick, run: () => choose(pick.id) }));
}

/** What the text could mean for the category or group `name`. */
export function changePicks(
  name: string,
  categories: CategoryView[],
  text: string,
  attempt: (change: () => Promise<Done>) => void,
): Pick[] {
  const typed = text.trim();
  const [names, groups] = [categories.map((own) => own.name), groupsOf(categories)];
  const category = categories.find((own) => own.name === name);
  const others = (all: string[]) => all.filter((other) => other !== name && fits(other, text));
  const isNewAmong = (all: string[]) =>
    typed !== "" &&
    typed !== name &&
    !others(all).some((other) => other.toLowerCase() === typed.toLowerCase());
  // Groups are one level deep.
  const canJoin = !groups.includes(name);

  const pick = (icon: ReactNode, label: string, change: () => Promise<Done>): Pick => ({
    id: label,
    icon,
    label,
    run: () => attempt(change),
  });
  const rename = (to: string) => () => write("rename_category", { name, to });
  const putIn = (group?: string) => () => write("group_category", { name, group });
  return [
    isNewAmong([...names, ...groups]) &&
      pick(<Pencil aria-hidden />, `Rename to ${quoted(typed)}`, rename(typed)),
    !typed &&
      category?.group &&
      pick(<FolderOutput aria-hidden />, `Take out of the group ${quoted(category.group)}`, putIn()),
    ...others(canJoin ? groups : [])
      .filter((group) => group !== category?.group)
      .map((group) => pick(<FolderInput aria-hidden />, `Put in the group ${quoted(group)}`, putIn(group))),
    ...others(category ? names : groups).map((other) =>
      pick(<Merge aria-hidden />, `Merge into ${quoted(other)}`, rename(other)),
    ),
    canJoin &&
      isNewAmong(groups) &&
      pick(<FolderPlus aria-hidden />, `Put in a new group ${quoted(typed)}`, putIn(typed)),
  ].flatMap((one) => one || []);
}
