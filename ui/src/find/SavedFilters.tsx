import { Pin, PinOff, X } from "lucide-react";
import { useState } from "react";

import { useRead, write } from "../api/engine";
import { Part } from "../components/Pane";
import { Line, StackedForm } from "../components/StackedForm";
import { Button, IconButton, focusOnMount } from "../components/controls";
import { useKeys } from "../keys/useKeys";
import { useShell } from "../shell/context";
import { PINS } from "../shell/device";

const EXAMPLES = [
  ["Urgent, and due this week", "priority:high due:this-week"],
  ["Things to do that have no day", "kind:action is:open due:none"],
  ["Large expenses this year", "kind:spending in:this-year over:100"],
  ["Spending with no category", "kind:spending category:none"],
] as const;

/** What the page offers before anything is typed. */
export function SavedFilters() {
  const { go, report } = useShell();
  const { data: saved = [] } = useRead("saved_filters", {});
  const link = (name: string, filter: string) => (
    <button type="button" onClick={() => go({ view: "find", filter })}>
      <span className="clipped" dir="auto">
        {name}
      </span>
      <span className="clipped quiet">{filter}</span>
    </button>
  );
  return (
    <div className="page found-page">
      <h2>Find anything</h2>
      <p className="quiet">
        Type a word, a name or an amount above. The box offers people, labels, categories and periods as you
        go.
      </p>
      {saved.length > 0 && (
        <Part title="Saved filters">
          <ul className="record-links">
            {saved.map((own) => (
              <li key={own.name}>
                {link(own.name, own.filter)}
                <IconButton
                  icon={own.pinned ? PinOff : Pin}
                  label={`${own.pinned ? "Unpin" : "Pin"} “${own.name}”`}
                  onClick={() => report(write("save_filter", { ...own, pinned: !own.pinned }))}
                />
                <IconButton
                  icon={X}
                  label={`Remove “${own.name}”`}
                  onClick={() => report(write("remove_filter", { name: own.name }))}
                />
              </li>
            ))}
          </ul>
        </Part>
      )}
      <Part title="Try one">
        <ul className="record-links">
          {EXAMPLES.map(([name, filter]) => (
            <li key={name}>{link(name, filter)}</li>
          ))}
        </ul>
      </Part>
    </div>
  );
}

export function SaveFilter({ filter }: { filter: string }) {
  const { say } = useShell();
  const { data: saved = [] } = useRead("saved_filters", {});
  const [draft, setDraft] = useState<{ name: string; pinned: boolean }>();
  const open = () => setDraft(saved.find((own) => own.filter === filter) ?? { name: "", pinned: true });
  useKeys({ "shift+s": open });
  const isTaken = saved.some(
    (own) => own.name.toLowerCase() === draft?.name.trim().toLowerCase() && own.filter !== filter,
  );
  return (
    <>
      <Button look="link" hint="Shift S" onClick={open}>
        Save
      </Button>
      {draft && (
        <StackedForm
          title="Save the filter"
          verb={isTaken ? "Replace it" : "Save"}
          onSubmit={async () =>
            say({ text: (await write("save_filter", { ...draft, filter })).step, then: "undo" })
          }
          onClose={() => setDraft(undefined)}
        >
          <Line
            label="Name"
            ref={focusOnMount}
            value={draft.name}
            onText={(name) => setDraft({ ...draft, name })}
          />
          <label className="check">
            <input
              type="checkbox"
              checked={draft.pinned}
              onChange={({ target }) => setDraft({ ...draft, pinned: target.checked })}
            />
            Pin it in {PINS}
          </label>
        </StackedForm>
      )}
    </>
  );
}
