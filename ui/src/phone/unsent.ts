// What is half typed. The page keeps it, since the box takes words before the engine has started.

import type { Unsent } from "../capture/useTyping";

const [KEY, PRIVATE] = ["unsent", "unsent is private"];

export function unsent(): Unsent {
  return {
    text: localStorage.getItem(KEY) ?? "",
    isPrivate: localStorage.getItem(PRIVATE) === "true",
    async keep(text, isPrivate) {
      localStorage.setItem(PRIVATE, String(isPrivate));
      localStorage.setItem(KEY, text);
    },
  };
}

/** Adds what was typed in the plain box of index.html, and returns whether that box has the cursor. */
export function takeEarlyTyping(): boolean {
  const box = document.querySelector<HTMLTextAreaElement>("#early-box");
  if (box?.value) localStorage.setItem(KEY, [unsent().text, box.value].filter(Boolean).join("; "));
  return box === document.activeElement;
}
