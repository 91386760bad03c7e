const EXCERPT_LENGTH = 48;
const list = new Intl.ListFormat("en-GB");

export function listed(names: string[]): string {
  return list.format(names);
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** Leaves alone a first word that has a capital of its own, such as iPhone, or that is a link. */
export function capitalised(text: string): string {
  return /^\p{Ll}[^\s\p{Lu}@/]*(\s|$)/u.test(text)
    ? text.replace(/^./u, (first) => first.toUpperCase())
    : text;
}

/** Replaces half a character, which the engine refuses. Older WebKit has no `toWellFormed`. */
export function wellFormed(text: string): string {
  return text.replace(/\p{Surrogate}/gu, "\ufffd");
}

export function quoted(text: string): string {
  const letters = Array.from(text.slice(0, 400).trim().replace(/^# /, "").replace(/\s+/g, " "));
  return `“${letters.slice(0, EXCERPT_LENGTH).join("").trimEnd()}${letters.length > EXCERPT_LENGTH ? "…" : ""}”`;
}

/** For a list: the start of a text, without the marks of a Markdown heading. */
export function firstLine(text: string): string {
  return text.trimStart().slice(0, 200).split("\n")[0]?.replace(/^#+ /, "") ?? "";
}
