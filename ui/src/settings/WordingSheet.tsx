import { type FormEvent, useState } from "react";

import { write } from "../api/engine";
import type { ProfileView } from "../api/generated";
import { toFailure } from "../api/tauri";
import { Sheet } from "../components/Sheet";
import { Button, Problem, focusOnMount } from "../components/controls";

/** A profile's name, purpose and instructions. With no profile, it adds one. */
export function WordingSheet({ profile, onClose }: { profile?: ProfileView; onClose: () => void }) {
  const { name = "", purpose = "", instructions = "" } = profile ?? {};
  const [typed, setTyped] = useState({ name, purpose, instructions });
  const [problem, setProblem] = useState<string>();
  const finish = (written: Promise<unknown>) =>
    void written.then(onClose, (error: unknown) => setProblem(toFailure(error).message));
  const bound = (field: keyof typeof typed) => ({
    value: typed[field],
    onChange: ({ target }: { target: { value: string } }) => setTyped({ ...typed, [field]: target.value }),
  });
  function save(event: FormEvent) {
    event.preventDefault();
    finish(write("set_profile", typed));
  }
  return (
    <Sheet label="Profile" onClose={onClose}>
      <header>
        <h2>{profile ? `The profile ${name}` : "A new profile"}</h2>
      </header>
      <form className="form stacked" onSubmit={save}>
        {!profile && (
          <label>
            <span>Name</span>
            <input ref={focusOnMount} {...bound("name")} />
          </label>
        )}
        <label>
          <span>Purpose</span>
          <input
            ref={profile && focusOnMount}
            placeholder="A few words, by which it is picked"
            {...bound("purpose")}
          />
        </label>
        <label>
          <span>Instructions</span>
          <textarea rows={5} {...bound("instructions")} />
        </label>
        {problem && <Problem>{problem}</Problem>}
        <footer>
          {profile && (
            <Button look="link" onClick={() => finish(write("remove_profile", { name }))}>
              {profile.is_default ? "Restore the default" : "Remove the profile"}
            </Button>
          )}
          <Button onClick={onClose}>Cancel</Button>
          <Button look="primary" type="submit">
            Save
          </Button>
        </footer>
      </form>
    </Sheet>
  );
}
