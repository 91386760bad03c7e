import { call } from "../api/call";
import type { Notice } from "./context";

/** What to offer once the bank's row `id` is corrected. The correction is saved, so a failure here is not told. */
export async function likeOf(id: string): Promise<Notice["like"]> {
  const like = await call("rows_like", { id }).catch(() => null);
  return like ? { ...like, id } : undefined;
}
