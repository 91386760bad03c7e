import { CircleCheck } from "lucide-react";
import { type FormEvent, useId, useState } from "react";

import { call, toFailure } from "../api/call";
import { refresh } from "../api/engine";
import type { ProfileView, Server } from "../api/generated";
import { Sheet } from "../components/Sheet";
import { Button, Problem } from "../components/controls";
import { useShell } from "../shell/context";
import { OTHERS, PRESETS, isLoopback } from "./presets";

/** Chooses a profile's server and model. Nothing is sent until a button is pressed, and nothing of the owner's then. */
export function ServerSheet({ profile, onClose }: { profile: ProfileView; onClose: () => void }) {
  const { say } = useShell();
  const listId = useId();
  const [server, setServer] = useState<Server>({
    provider: profile.provider ?? PRESETS[0].provider,
    url: profile.url ?? PRESETS[0].url,
    model: profile.model ?? "",
    allow_http: profile.allow_http,
  });
  const [models, setModels] = useState<string[]>([]);
  const [outcome, setOutcome] = useState<{ text: string; state: "waiting" | "good" | "failed" }>();
  const change = (part: Partial<Server>) => {
    setServer((now) => ({ ...now, ...part }));
    setOutcome(undefined);
  };
  function attempt(doing: string, work: Promise<string>) {
    setOutcome({ text: doing, state: "waiting" });
    work.then(
      (text) => setOutcome({ text, state: "good" }),
      (error: unknown) => setOutcome({ text: toFailure(error).message, state: "failed" }),
    );
  }
  async function list() {
    const names = await call("list_models", server);
    setModels(names);
    setServer((now) => ({ ...now, model: now.model || (names[0] ?? "") }));
    return `The server has ${names.length === 1 ? "one model" : `${names.length} models`}.`;
  }
  async function store(choice: { server: Server } | { no_model: true }, said: string) {
    await call("set_profile", { name: profile.name, ...choice });
    await refresh();
    say({ text: said });
    onClose();
    return said;
  }
  function save(event: FormEvent) {
    event.preventDefault();
    attempt("Saving.", store({ server }, `${profile.name} uses ${server.model}.`));
  }

  const all = [...PRESETS, ...OTHERS];
  const preset = all.find(
    ({ provider, url }) => provider === server.provider && [server.url, ""].includes(url),
  );
  const isPlain = /^http:/i.test(server.url.trim()) && !isLoopback(server.url);
  return (
    <Sheet label="Choose a model" onClose={onClose}>
      <header>
        <h2>The model for {profile.name}</h2>
      </header>
      <form className="form stacked" onSubmit={save}>
        <label>
          <span>Provider</span>
          <select
            // oxlint-disable-next-line jsx-a11y/no-autofocus -- the sheet was opened to fill this in
            autoFocus
            value={preset?.name}
            onChange={({ target }) => {
              const { provider, url } = all[target.selectedIndex] ?? PRESETS[0];
              change({ provider, url, model: "", key: undefined });
              setModels([]);
            }}
          >
            {all.map(({ name }) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </label>
        <label>
          <span>Address</span>
          <input
            value={server.url}
            placeholder="https://…/v1"
            spellCheck={false}
            onChange={({ target }) => change({ url: target.value, allow_http: false })}
          />
        </label>
        <label>
          <span>Key</span>
          <input
            type="password"
            autoComplete="off"
            value={server.key ?? ""}
            placeholder={server.url === profile.url ? "As it is in the keyring" : "If the server needs one"}
            onChange={({ target }) => change({ key: target.value || undefined })}
          />
        </label>
        <label>
          <span>Model</span>
          <input
            list={listId}
            value={server.model}
            spellCheck={false}
            onChange={({ target }) => change({ model: target.value })}
          />
          <Button onClick={() => attempt("Asking the server.", list())}>List</Button>
        </label>
        <datalist id={listId}>
          {models.map((name) => (
            <option key={name} value={name} aria-label={name} />
          ))}
        </datalist>
        {isPlain && (
          <label className="check doubt">
            <input
              type="checkbox"
              checked={server.allow_http}
              onChange={({ target }) => change({ allow_http: target.checked })}
            />
            This address is not encrypted, so others on the network can read your words and key. Send the key
            anyway.
          </label>
        )}
        <p className="quiet">
          {isLoopback(server.url)
            ? "This server is on your machine, though some, such as Ollama, can pass requests on to a cloud."
            : "Captures that a model reads go to this address, with the names of your threads and what it looks up."}{" "}
          The key is kept in the system keyring.
        </p>
        <div aria-live="polite">
          {outcome?.state === "failed" && <Problem>{outcome.text}</Problem>}
          {outcome && outcome.state !== "failed" && (
            <p className="outcome quiet">
              {outcome.state === "good" && <CircleCheck aria-hidden />}
              {outcome.text}
            </p>
          )}
        </div>
        <footer>
          {profile.model && (
            <Button
              look="link"
              onClick={() => attempt("Saving.", store({ no_model: true }, "Removed the model."))}
            >
              Remove the model
            </Button>
          )}
          <Button onClick={onClose}>Cancel</Button>
          <Button
            onClick={() =>
              attempt(
                "Waiting for its reply.",
                call("try_model", server).then(() => "It works: the model gave a structured reply."),
              )
            }
          >
            Test
          </Button>
          <Button look="primary" type="submit">
            Save
          </Button>
        </footer>
      </form>
    </Sheet>
  );
}
