import { useState } from "react";

import { write } from "../api/engine";
import type { Preferences } from "../api/generated";
import { Sheet } from "../components/Sheet";
import { Button } from "../components/controls";
import { ChooseFolder } from "../files/ChooseFolder";
import { Form } from "../form/Form";
import { useShell } from "../shell/context";

/** Where the vault is, and the way to another folder. */
export function VaultPlace({ settings: { vault, vault_is_fixed } }: { settings: Preferences }) {
  const { say } = useShell();
  const [typed, setTyped] = useState<string>();
  const close = () => setTyped(undefined);

  async function move() {
    const { copied, folder } = await write("move_vault", { folder: typed ?? "" });
    say({
      text: `${copied ? "Copied your vault to" : "Opened the vault in"} ${folder}. The old folder is as it was.`,
    });
    close();
  }

  return (
    <section>
      <h2 className="eyebrow">Vault</h2>
      <p className="vault-place">
        <span className="words">{vault}</span>
        {!vault_is_fixed && (
          <Button look="link" onClick={() => setTyped(vault)}>
            Change the folder
          </Button>
        )}
      </p>
      {vault_is_fixed && (
        <p className="quiet">This folder was named when the app was started, with --vault or QILIFE_VAULT.</p>
      )}
      {typed !== undefined && (
        <Sheet label="Change the vault’s folder" onClose={close}>
          <header>
            <h2>Change the vault’s folder</h2>
          </header>
          <Form
            label="Vault"
            saveLabel="Use this folder"
            foot={<ChooseFolder onChosen={setTyped} />}
            fields={[]}
            onSave={move}
            onCancel={close}
          >
            {() => (
              <label className="field wide">
                <span>Full path</span>
                <input value={typed} spellCheck={false} onChange={({ target }) => setTyped(target.value)} />
                <span className="quiet">
                  A vault that is there is opened, and otherwise this one is copied there. Do not choose a
                  folder that Dropbox or the like keeps in step: that damages databases.
                </span>
              </label>
            )}
          </Form>
        </Sheet>
      )}
    </section>
  );
}
