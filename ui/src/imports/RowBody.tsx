import { Pencil } from "lucide-react";

import type { BatchRow, Field, ItemKey, RowChoice, Typed } from "../api/generated";
import { Button, IconButton } from "../components/controls";
import { useFormats } from "../format/locale";
import { BankLine } from "./BankLine";
import { ItemLine } from "./ItemLine";
import { Matches } from "./Matches";
import { RowForm } from "./RowForm";
import { isStatement } from "./useBatchRows";

export interface Editing {
  item: ItemKey;
  field?: Field;
}

interface Props {
  row: BatchRow;
  isFromBank: boolean;
  editing: Editing | undefined;
  onEdit: (editing: Editing | undefined) => void;
  onSave: (item: ItemKey, fields: Typed[]) => Promise<void>;
  onChoose: (choice: RowChoice) => void;
  onOpen: () => void;
}

/** A row of an import's table: its items, the form of the one being corrected, its doubt and its matches. */
export function RowBody({ row, isFromBank, editing, onEdit, onSave, onChoose, onOpen }: Props) {
  const formats = useFormats();
  if (isStatement(row)) {
    return (
      <div className="stated-balances">
        <p>Balances of {row.items[0]?.title}</p>
        <p className="quiet">{formats.withDays(row.text)}</p>
      </div>
    );
  }
  return (
    <div>
      {row.items.map((item, index) => {
        const key = row.keys[index] ?? index;
        const isMovement = isFromBank && item.kind === "transaction";
        const more = (
          <Button look="link" onClick={onOpen}>
            Open it with all its fields
          </Button>
        );
        return (
          <div className="batch-item" key={key}>
            {isMovement ? (
              <BankLine
                item={item}
                isRepayment={index === 0 && row.choice.as === "repayment"}
                text={index === 0 ? row.text : undefined}
                onEdit={(field) => onEdit({ item: key, field })}
              />
            ) : (
              <ItemLine item={item} />
            )}
            <IconButton
              icon={Pencil}
              label={`Edit line ${row.line}: ${item.title}`}
              onClick={() => onEdit({ item: key })}
            />
            {editing?.item === key && (
              <RowForm
                item={item}
                startIn={editing.field}
                foot={more}
                onSave={(fields) => onSave(key, fields)}
                onCancel={() => onEdit(undefined)}
              />
            )}
          </div>
        );
      })}
      {row.doubt && <p className="doubt">{row.doubt}</p>}
      <Matches row={row} onChoose={onChoose} />
    </div>
  );
}
