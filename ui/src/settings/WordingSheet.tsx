import { useState } from "react";

import { write } from "../api/engine";
import type { ProfileView } from "../api/generated";
import { Line, StackedForm } from "../components/StackedForm";
import { Button, focusOnMount } from "../components/controls";

/** A profile's name, purpose and instructions. With no profile, it adds one. */
export function WordingSheet({ profile, onClose }: { profile?: ProfileView; onClose: () => void }) {
  const [name, setName] = useState(profile?.name ?? "");
  const [purpose, setPurpose] = useState(profile?.purpose ?? "");
  const [instructions, setInstructions] = useState(profile?.instructions ?? "");
  return (
    <StackedForm
      title={profile ? `The profile ${name}` : "A new profile"}
      verb="Save"
      onSubmit={() => write(profile ? "set_profile" : "add_profile", { name, purpose, instructions })}
      onClose={onClose}
      aside={(attempt) =>
        profile && (
          <Button look="link" onClick={() => attempt(write("remove_profile", { name }))}>
            {profile.is_default ? "Restore the default" : "Remove the profile"}
          </Button>
        )
      }
    >
      {!profile && <Line label="Name" ref={focusOnMount} value={name} onText={setName} />}
      <Line
        label="Purpose"
        ref={profile && focusOnMount}
        placeholder="A few words, by which it is picked"
        value={purpose}
        onText={setPurpose}
      />
      <label>
        <span>Instructions</span>
        <textarea rows={5} value={instructions} onChange={({ target }) => setInstructions(target.value)} />
      </label>
    </StackedForm>
  );
}
