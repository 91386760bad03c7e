import { Pencil } from "lucide-react";
import { useState } from "react";

import { useRead } from "../api/engine";
import type { ProfileView } from "../api/generated";
import { Segments } from "../components/Segments";
import { Button, IconButton, Problem } from "../components/controls";
import { ServerSheet } from "./ServerSheet";
import { WordingSheet } from "./WordingSheet";
import type { Page } from "./page";
import { SettingCheck } from "./SettingCheck";

export function Models({ settings, onChange }: Page) {
  const { data: profiles = [], error } = useRead("profiles", {});
  const [serverOf, setServerOf] = useState<ProfileView>();
  const [wordingOf, setWordingOf] = useState<ProfileView | "new">();
  const triage = profiles.find(({ name }) => name === "triage");
  return (
    <>
      <section>
        <h2 className="eyebrow">Model</h2>
        {error && <Problem>{error.message}</Problem>}
        <p className="quiet">
          A model can give a second reading of what QiLife cannot read by itself. It only ever suggests.
          {!triage?.model && " Nothing leaves this machine until you choose one."}
        </p>
        <div className="spread">
          {triage?.model && (
            <span className="clipped">
              <strong>{triage.model}</strong> <span className="quiet">at {triage.url}</span>
            </span>
          )}
          <Button look={triage?.model ? "plain" : "primary"} onClick={() => setServerOf(triage)}>
            {triage?.model ? "Change" : "Choose a model"}
          </Button>
        </div>
      </section>
      {triage?.model && (
        <section>
          <h2 className="eyebrow">Send it a capture</h2>
          <Segments
            label="When a capture is sent"
            options={[
              ["on_request", "When I ask"],
              ["when_unsure", "When QiLife is unsure"],
              ["always", "Always"],
            ]}
            value={settings.model_use}
            onChange={(value) => onChange("model_use", value)}
          />
          <p className="quiet">A capture that you mark private is never sent, nor are its records.</p>
        </section>
      )}
      <section>
        <h2 className="eyebrow">Profiles</h2>
        {profiles.map((profile) => (
          <div className="spread profile" key={profile.id}>
            <span className="clipped">
              {profile.name} <span className="quiet">{profile.purpose}</span>
            </span>
            <Button look="link" title={`The model for ${profile.name}`} onClick={() => setServerOf(profile)}>
              {profile.model ?? (triage?.model ? "As triage" : "No model")}
            </Button>
            <IconButton icon={Pencil} label={`Edit ${profile.name}`} onClick={() => setWordingOf(profile)} />
          </div>
        ))}
        <p>
          <Button look="link" onClick={() => setWordingOf("new")}>
            Add a profile
          </Button>
        </p>
      </section>
      <section>
        <h2 className="eyebrow">Agents</h2>
        <p className="quiet">
          An MCP client that runs <code>qilife mcp</code> can put proposals in your inbox. It cannot accept,
          edit or delete.
        </p>
        <SettingCheck isOn={settings.agents_read} onChange={(isOn) => onChange("agents_read", String(isOn))}>
          Let agents read my ledger too
        </SettingCheck>
      </section>
      {serverOf && <ServerSheet profile={serverOf} onClose={() => setServerOf(undefined)} />}
      {wordingOf && (
        <WordingSheet
          profile={wordingOf === "new" ? undefined : wordingOf}
          onClose={() => setWordingOf(undefined)}
        />
      )}
    </>
  );
}
