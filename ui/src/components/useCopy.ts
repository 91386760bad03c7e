import { useShell } from "../shell/context";

/** Puts text on the clipboard, and says what was copied or why it was not. */
export function useCopy(): (text: string, what: string) => Promise<void> {
  const { say, complain } = useShell();
  return (text, what) =>
    navigator.clipboard.writeText(text).then(() => say({ text: `Copied ${what}.` }), complain);
}
