import type { Ratio } from "../api/generated";

export function percent({ count, of }: Ratio): number | undefined {
  return of > 0 ? Math.round((100 * count) / of) : undefined;
}
