import { useRead } from "../api/engine";
import { Button } from "../components/controls";
import { useMoves } from "../menu/useMoves";
import { placeOf, useShell } from "../shell/context";

/** From a record of money to the tab of its thread. */
export function TabLink({ thread }: { thread: string }) {
  const { go } = useShell();
  const { data: places } = useRead("places", {});
  const found = places?.find(({ kind, name }) => kind === "thread" && name === thread);
  const open = found && (() => go(placeOf({ kind: "thread", id: found.id })));
  useMoves("open", [open && { label: "Open its tab", key: "t", run: open }]);
  return (
    open && (
      <p>
        <Button look="link" hint="T" onClick={open}>
          Open the tab of {thread}
        </Button>
      </p>
    )
  );
}
