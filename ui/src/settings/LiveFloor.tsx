import { write } from "../api/engine";
import { useFormats } from "../format/locale";
import { useShell } from "../shell/context";
import { SettingRow } from "./SettingRow";

export function LiveFloor() {
  const { overview, say } = useShell();
  const floor = useFormats().typedAmount(overview.live_floor);
  const save = (typed: string) =>
    write("set_live_floor", { floor: typed }).then(() => say({ text: "Changed the floor." }));
  return (
    <section>
      <h2 className="eyebrow">Jobs</h2>
      <SettingRow key={floor} label="Lowest price for Live Mode" value={floor} onSave={save} />
    </section>
  );
}
