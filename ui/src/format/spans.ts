// The engine counts UTF-8 bytes, and JavaScript counts UTF-16 units. This is where they meet.

import type { Span } from "../api/generated";

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

interface Piece {
  text: string;
  span: Span;
}

export function overlaps(a: Span | undefined, b: Span | undefined): boolean {
  return a !== undefined && b !== undefined && a.start < b.end && b.start < a.end;
}

/** `text` cut at the edges of every span. Joined again, the pieces are `text`. */
export function cut(text: string, spans: (Span | undefined)[]): Piece[] {
  const bytes = encoder.encode(text);
  const isBoundary = (at: number) => at < bytes.length && ((bytes[at] ?? 0) & 0xc0) !== 0x80;
  const inner = spans.flatMap((span) => (span ? [span.start, span.end] : [])).filter(isBoundary);
  const edges = [...new Set([0, ...inner, bytes.length])].sort((a, b) => a - b);
  return edges.slice(1).map((end, index) => {
    const start = edges[index] ?? 0;
    return { text: decoder.decode(bytes.subarray(start, end)), span: { start, end } };
  });
}

export function wordsAt(text: string, span: Span): string {
  return decoder.decode(encoder.encode(text).subarray(span.start, span.end));
}

/** Where spanned things are after `before` was edited into `after`. Those the edit touched are gone. */
export function shift<T>(
  things: T[],
  before: string,
  after: string,
  spanOf: (thing: T) => Span,
): [T, Span][] {
  const [old, next] = [encoder.encode(before), encoder.encode(after)];
  const shorter = Math.min(old.length, next.length);
  let head = 0;
  while (head < shorter && old[head] === next[head]) head += 1;
  let tail = 0;
  while (tail < shorter - head && old.at(-1 - tail) === next.at(-1 - tail)) tail += 1;

  const growth = next.length - old.length;
  return things.flatMap((thing): [T, Span][] => {
    const { start, end } = spanOf(thing);
    if (end <= head) return [[thing, { start, end }]];
    return start >= old.length - tail ? [[thing, { start: start + growth, end: end + growth }]] : [];
  });
}
