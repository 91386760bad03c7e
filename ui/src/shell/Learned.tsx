import { write } from "../api/engine";
import type { LessonView } from "../api/generated";
import { Button } from "../components/controls";
import { listed } from "../format/words";
import { useShell } from "./context";

/** Says what a correction has just taught, and lets the owner decline it. */
export function Learned({ lessons }: { lessons: LessonView[] }) {
  const { say, complain } = useShell();
  const what = listed(lessons.map(({ says }) => says));
  const decline = () =>
    void Promise.all(lessons.map((lesson) => write("forget", { lesson }))).then(
      () => say({ text: `Forgot that ${what}. Your correction stays.` }),
      complain,
    );
  return (
    <>
      <p role="status" className="learned">
        Learned that {what}.
      </p>
      <Button look="link" onClick={decline}>
        Just this once
      </Button>
    </>
  );
}
