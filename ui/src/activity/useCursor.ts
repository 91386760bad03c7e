import { useState } from "react";

import type { FoundRecord } from "../api/generated";
import type { Pages } from "../api/usePages";
import { useCurrent } from "../components/useCurrent";
import { useUnlisted } from "../ledger/useUnlisted";
import { useShell } from "../shell/context";

export type Cursor = ReturnType<typeof useCursor>;

/** The row that the keys act on, and the record that is open. With none open, moving opens nothing. */
export function useCursor(pages: Pages<FoundRecord>) {
  const { place, select } = useShell();
  const [restingOn, restOn] = useState<string>();
  const followed = useCurrent(pages.rows, place);
  const unlisted = useUnlisted(pages.rows);
  const isOpen = place.id !== undefined;
  const rows = isOpen ? followed.rows : pages.rows;
  const inTable = isOpen ? followed.current : (rows?.find(({ id }) => id === restingOn) ?? rows?.[0]);
  const current = unlisted.isWanted ? undefined : inTable;

  const open = ({ id }: FoundRecord) => select("money", id);
  function closeAt(id: string | undefined) {
    restOn(id);
    if (isOpen) select("money", undefined);
  }
  return {
    rows,
    current,
    opened: isOpen ? (unlisted.record ?? current) : undefined,
    open,
    move: (row: FoundRecord) => (isOpen ? open(row) : restOn(row.id)),
    close: () => closeAt(current?.id),
    closeOn: (row: { id: string } | undefined = current) => closeAt(row?.id),
    reset: () => closeAt(undefined),
  };
}
