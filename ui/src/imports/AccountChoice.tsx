import { useId, useState } from "react";

import { useRead } from "../api/engine";
import type { ImportAccount } from "../api/generated";
import { Button, focusOnMount } from "../components/controls";
import { quoted } from "../format/words";

interface Props {
  /** What the owner has said. */
  name: string | undefined;
  /** The file's accounts, as the engine would place them. */
  found: ImportAccount[];
  onChange: (name: string | undefined) => void;
}

/** No account's name has a line break. */
const NEW = "\n";

/** Which account a bank's file is of: none, one of the owner's, or a new one. */
export function AccountChoice({ name, found, onChange }: Props) {
  const id = useId();
  const { data: words } = useRead("vocabulary", {});
  const hasAccounts = Boolean(words?.accounts.length);
  const [isNew, setNew] = useState(false);
  const only = found.length === 1 ? found[0] : undefined;
  const suggested = only?.suggested ?? "";
  // The engine knows an account by the last digits of its number.
  const recognised = name === undefined ? only?.name : undefined;

  function choose(value: string) {
    setNew(value === NEW);
    onChange(value === NEW ? suggested : value || undefined);
  }
  return (
    <div className="account-choice">
      <div className="field">
        <label htmlFor={id}>{found.length > 1 ? "Main account" : "Account"}</label>
        <select
          id={id}
          value={isNew ? NEW : (name ?? recognised ?? "")}
          onChange={({ target }) => choose(target.value)}
        >
          {!recognised && (
            <option value="">{found.length > 1 ? "As the file names it" : "No account"}</option>
          )}
          {words?.accounts.map((account) => (
            <option key={account} value={account}>
              {account}
            </option>
          ))}
          <option value={NEW}>A new account…</option>
        </select>
      </div>
      {isNew ? (
        <label className="field">
          <span>Name of the new account</span>
          <input
            ref={focusOnMount}
            placeholder="e.g. Current"
            spellCheck={false}
            autoComplete="off"
            value={name ?? ""}
            onChange={({ target }) => onChange(target.value)}
          />
        </label>
      ) : (
        <p className={hasAccounts ? "doubt" : "quiet"}>
          {name === undefined && !recognised && found.length < 2 && (
            <>
              {hasAccounts
                ? "Choose its account, or its rows will count in no balance."
                : "An account keeps a balance, and remembers how its files are read."}{" "}
              {suggested && (
                <Button look="link" onClick={() => choose(NEW)}>
                  Add {quoted(suggested)}
                </Button>
              )}
            </>
          )}
        </p>
      )}
    </div>
  );
}
