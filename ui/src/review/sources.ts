import type { CaptureRef, Source } from "../api/generated";

const SOURCES: Record<Source, string> = {
  window: "capture box",
  command_line: "command line",
  agent: "from an agent",
  model: "from a model",
  ledger: "from a payment that you ticked off",
};

export function sourceOf({ source, author }: Pick<CaptureRef, "source" | "author">): string {
  return author ? `from ${author}` : SOURCES[source];
}
