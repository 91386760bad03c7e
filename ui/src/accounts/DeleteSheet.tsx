import { Sheet } from "../components/Sheet";
import { Button, focusOnMount } from "../components/controls";
import { counted, quoted } from "../format/words";

interface Props {
  name: string;
  /** How many records are in it. */
  count: number;
  onDelete: () => void;
  onClose: () => void;
}

/** Says what becomes of an account's records before it is deleted. */
export function DeleteSheet({ name, count, onDelete, onClose }: Props) {
  function confirm() {
    onClose();
    onDelete();
  }
  return (
    <Sheet label="Delete the account" onClose={onClose}>
      <header>
        <h2>Delete {quoted(name)}?</h2>
      </header>
      <div className="form stacked">
        <p>
          Its {counted(count, "record")} will stay in your ledger with no account, and count in spending and
          budgets as before. Its balance will leave your net worth.
        </p>
        <p className="quiet">To take out what a file brought in, undo its import in the Timeline.</p>
        <footer>
          <Button onClick={onClose}>Cancel</Button>
          <Button look="primary" ref={focusOnMount} onClick={confirm}>
            Delete the account
          </Button>
        </footer>
      </div>
    </Sheet>
  );
}
