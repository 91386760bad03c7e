import { Trash2 } from "lucide-react";

import { useRead, write } from "../api/engine";
import type { LessonView, Subject } from "../api/generated";
import { IconButton, Problem } from "../components/controls";
import { quoted } from "../format/words";
import { useShell } from "../shell/context";
import { SettingRow } from "./SettingRow";

const VERBS: Record<Subject, string> = {
  person: "is the person",
  category: "is in the category",
  thread: "belongs to the thread",
  bucket: "goes in the bucket",
  payee: "in a bank file is called",
  transfer: "in a bank file is a transfer with the account",
};

/** What corrections have taught the interpreter, to read, change or forget. */
export function Lessons() {
  const { data: lessons, error } = useRead("lessons", {});
  return (
    <section className="lessons">
      <h2 className="eyebrow">Learned from your corrections</h2>
      {error && <Problem>{error.message}</Problem>}
      <p className="quiet">
        {lessons?.length === 0
          ? "Nothing yet. When you correct a suggestion’s category, person, thread or bucket, the next one like it follows, and it is listed here."
          : "These only ever change suggestions. Records that you have accepted stay as they are."}
      </p>
      {lessons?.map((lesson) => (
        <LessonRow key={`${lesson.about} ${lesson.words} ${lesson.means}`} lesson={lesson} />
      ))}
    </section>
  );
}

function LessonRow({ lesson }: { lesson: LessonView }) {
  const { say, complain } = useShell();
  const words = quoted(lesson.words);
  const teach = (means: string) =>
    write("teach", { lesson: { ...lesson, means } }).then(() =>
      say({ text: `Changed what ${words} means`, then: "undo" }),
    );
  const forget = () =>
    void write("forget", { lesson }).then(() => say({ text: `Forgot ${words}`, then: "undo" }), complain);
  const label = (
    <>
      {!lesson.in_use && <span className="quiet">Not in use: </span>}
      {words} <span className="quiet">{VERBS[lesson.about]}</span>
    </>
  );
  return (
    <SettingRow label={label} value={lesson.means} onSave={teach}>
      <IconButton icon={Trash2} label={`Forget ${words}`} onClick={forget} />
    </SettingRow>
  );
}
