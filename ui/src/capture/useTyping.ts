import { useQuery } from "@tanstack/react-query";
import { useEffect, useRef, useState } from "react";

import { call } from "../api/call";
import type { DraftView, Failure, Span } from "../api/generated";
import { shift } from "../format/spans";

export interface Typing {
  text: string;
  /** Highlights that were dismissed. */
  literal: Span[];
}

export interface Unsent {
  text: string;
  isPrivate: boolean;
  keep: (text: string, isPrivate: boolean) => Promise<unknown>;
}

export function retyped({ text, literal }: Typing, next: string): Typing {
  return { text: next, literal: shift(literal, text, next, (span) => span).map(([, span]) => span) };
}

/** Saves each change at once, since the window may close after any key. One save waits at a time. */
function useUnsent(text: string, isPrivate: boolean, keep: Unsent["keep"]) {
  const unsent = useRef({ latest: { text, isPrivate }, saved: { text, isPrivate }, isSaving: false });
  useEffect(() => {
    const state = unsent.current;
    state.latest = { text, isPrivate };
    if (state.isSaving) return;
    state.isSaving = true;
    void (async () => {
      while (state.saved.text !== state.latest.text || state.saved.isPrivate !== state.latest.isPrivate) {
        state.saved = state.latest;
        // A disk too full for this will say so when Enter is pressed, with the words still in the box.
        await keep(state.saved.text, state.saved.isPrivate).catch(() => undefined);
      }
      state.isSaving = false;
    })();
  }, [text, isPrivate, keep]);
}

/** What is in the capture box, kept as it changes, and how it would be read. */
export function useTyping(unsent: Unsent, thread: string | undefined) {
  const [typing, setTyping] = useState<Typing>({ text: unsent.text, literal: [] });
  const { text } = typing;

  const [isPrivate, setPrivate] = useState(unsent.isPrivate);
  useUnsent(text, isPrivate, unsent.keep);

  const isBlank = text.trim() === "";
  // One reading is asked for at a time, so that fast typing leaves no queue in front of Enter.
  const [asked, ask] = useState(typing);
  const { data, error, isFetching } = useQuery<{ text: string; draft: DraftView }, Failure>({
    queryKey: ["preview", asked, thread],
    queryFn: async () => ({ text: asked.text, draft: await call("preview", { ...asked, thread }) }),
    enabled: asked.text.trim() !== "",
    placeholderData: (last) => (last && asked.text.startsWith(last.text.slice(0, 1)) ? last : undefined),
    gcTime: 0,
  });
  if (asked !== typing && (!isFetching || isBlank)) ask(typing);
  const reading = isBlank ? undefined : data;
  // The reading can be a keystroke behind, so its highlights are moved to where their words are now.
  const highlights = reading
    ? shift(reading.draft.mentions, reading.text, text, (mention) => mention.span)
    : [];

  return {
    typing,
    setTyping,
    isPrivate,
    setPrivate,
    draft: reading?.draft,
    error,
    mentions: highlights.map(([mention, span]) => ({ ...mention, span })),
  };
}
