import "./data.css";

import type { LaterChange } from "../api/generated";
import { capitalised, counted } from "../format/words";
import { SettingCheck } from "../settings/SettingCheck";

const SHOWN = 6;

interface Props {
  changes: LaterChange[];
  rollsBack: boolean;
  onRollsBack: (rollsBack: boolean) => void;
}

/** In a vault that syncs: what becomes of the changes made since a backup, and the choice to take them back. */
export function LaterChanges({ changes, rollsBack, onRollsBack }: Props) {
  return (
    <>
      <SettingCheck isOn={rollsBack} onChange={onRollsBack}>
        Roll back on every device
      </SettingCheck>
      <p className="quiet">
        {rollsBack
          ? "Each device returns to it at its next sync. That is one step, which you can undo."
          : "This vault syncs, so later changes stay: they come back at the next sync."}
      </p>
      {rollsBack ? (
        <Group fate="will be taken back" changes={changes} />
      ) : (
        <>
          <Group fate="will stay" changes={changes.filter(({ stays }) => stays)} />
          <Group fate="not sent yet will go" changes={changes.filter(({ stays }) => !stays)} />
        </>
      )}
    </>
  );
}

function Group({ fate, changes }: { fate: string; changes: LaterChange[] }) {
  if (changes.length === 0) return null;
  return (
    <section className="later-changes">
      <h3 className="eyebrow">
        {counted(changes.length, "later change")} {fate}
      </h3>
      <ul>
        {changes.slice(0, SHOWN).map(({ id, change, kind, title }) => (
          <li key={id}>
            <span className="quiet">
              {capitalised(change)} {kind}
            </span>{" "}
            <bdi>{title}</bdi>
          </li>
        ))}
        {changes.length > SHOWN && <li className="quiet">and {changes.length - SHOWN} more</li>}
      </ul>
    </section>
  );
}
