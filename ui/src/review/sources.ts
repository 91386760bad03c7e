import type { CaptureRef, Source } from "../api/generated";

const SOURCES: Record<Source, string> = {
  window: "capture box",
  command_line: "command line",
  agent: "from an agent",
  model: "from a model",
  folder: "from your phone’s folder",
  import: "imported",
  ledger: "from a payment that you ticked off",
};

export function sourceOf({ source, author }: Pick<CaptureRef, "source" | "author">): string {
  return author ? `from ${author}` : SOURCES[source];
}

/** For words that are not the owner's own. */
export const HEADINGS: Partial<Record<Source, string>> = {
  agent: "An agent wrote",
  model: "Work for a model",
  import: "The file says",
};
