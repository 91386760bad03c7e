import { useRead } from "../api/engine";
import { Problem } from "../components/controls";
import { useDecisions } from "../inbox/useDecisions";
import { Review } from "./Review";

/** A capture's review, outside the inbox. */
export function ReviewOf({ id }: { id: string }) {
  const { data: capture, error } = useRead("show_capture", { id });
  const decisions = useDecisions();
  return capture ? (
    <Review key={capture.draft.id} capture={capture} decisions={decisions} />
  ) : (
    <div className="review">{error && <Problem>{error.message}</Problem>}</div>
  );
}
