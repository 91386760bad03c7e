import { ChevronRight, type LucideIcon } from "lucide-react";
import { useState } from "react";

import { write } from "../api/engine";
import { Segments } from "../components/Segments";
import { Button } from "../components/controls";
import { useFlags } from "../flags/useFlags";
import { capitalised } from "../format/words";
import { LocaleChoice } from "../settings/LocaleChoice";
import { THEMES, type Theme, applyTheme, savedTheme } from "../settings/theme";
import { type ViewName, useShell } from "../shell/context";
import { usePins } from "../shell/usePins";
import { VIEWS } from "../shell/views";
import { PhoneSync } from "./PhoneSync";

const LISTED: ViewName[] = ["people", "threads", "notes", "find", "timeline", "flags"];

/** The views that the bar has no room for, and this phone's few settings. */
export function More({ onUndo }: { onUndo: (way: "undo" | "redo") => void }) {
  const { go, overview, complain } = useShell();
  const flags = useFlags().data?.length;
  const [theme, setTheme] = useState(savedTheme);
  function choose(next: Theme) {
    applyTheme(next);
    setTheme(next);
  }
  return (
    <main className="more">
      <h1>More</h1>
      <nav aria-label="More views">
        {usePins().map((pin) => (
          <Link key={pin.id} {...pin} onClick={() => go(pin.place)} />
        ))}
        {VIEWS.filter(({ view }) => LISTED.includes(view)).map(({ view, label, icon }) => (
          <Link
            key={view}
            {...{ label, icon }}
            count={view === "flags" ? flags : 0}
            onClick={() => go({ view })}
          />
        ))}
      </nav>
      <PhoneSync />
      <section>
        <h2 className="eyebrow">This phone</h2>
        <div className="buttons">
          <Button onClick={() => onUndo("undo")}>Undo</Button>
          <Button onClick={() => onUndo("redo")}>Redo</Button>
        </div>
        <Segments
          label="Theme"
          options={THEMES.map((own) => [own, capitalised(own)])}
          value={theme}
          onChange={choose}
        />
        <LocaleChoice
          locale={overview.locale}
          onChoose={(value) => void write("set", { name: "locale", value }).catch(complain)}
        />
        <p className="quiet">
          The locale decides how this phone reads dates and amounts. To give this phone a default account,
          open the account under Money. Imports, models and exports are on your computer.
        </p>
      </section>
    </main>
  );
}

function Link({
  label,
  icon: Icon,
  count,
  onClick,
}: {
  label: string;
  icon: LucideIcon;
  count: number | undefined;
  onClick: () => void;
}) {
  return (
    <button type="button" onClick={onClick}>
      <Icon aria-hidden />
      <span className="clipped">{label}</span>
      {Boolean(count) && <span className="quiet">{count}</span>}
      <ChevronRight aria-hidden />
    </button>
  );
}
