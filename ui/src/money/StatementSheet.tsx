import { useRead } from "../api/engine";
import type { RecordView } from "../api/generated";
import { Sheet } from "../components/Sheet";
import { Button, Problem, focusOnMount } from "../components/controls";
import { useCopy } from "../components/useCopy";

export function StatementSheet({ person, onClose }: { person: RecordView; onClose: () => void }) {
  const copyText = useCopy();
  const { data: text, error } = useRead("statement", { person: person.id });
  const copy = (words: string) => void copyText(words, `the statement for ${person.title}`).finally(onClose);
  return (
    <Sheet label="Statement" onClose={onClose}>
      <header>
        <h2>Statement for {person.title}</h2>
      </header>
      <div className="sheet-body">
        {error && <Problem>{error.message}</Problem>}
        <p className="words statement">{text}</p>
        <div className="form-foot">
          <span>Paste it into any message.</span>
          <Button onClick={onClose}>Close</Button>
          {text && (
            <Button look="primary" hint="↵" ref={focusOnMount} onClick={() => copy(text)}>
              Copy
            </Button>
          )}
        </div>
      </div>
    </Sheet>
  );
}
