import { Sparkles } from "lucide-react";
import { useState } from "react";

import { useRead } from "../api/engine";
import { Picker } from "../components/Picker";
import { Sheet } from "../components/Sheet";

export function ProfileSheet({ onPick, onClose }: { onPick: (name: string) => void; onClose: () => void }) {
  const { data: profiles = [] } = useRead("profiles", {});
  const [typed, setTyped] = useState("");
  const picks = profiles
    .filter(({ name }) => name.toLowerCase().includes(typed.trim().toLowerCase()))
    .map(({ id, name, purpose, model }) => ({
      id,
      icon: <Sparkles aria-hidden />,
      label: `${name}: ${purpose}`,
      detail: model ?? "",
      run: () => {
        onPick(name);
        onClose();
      },
    }));
  return (
    <Sheet label="Switch profile" onClose={onClose}>
      <Picker
        label="Profile"
        placeholder="Send it again with…"
        text={typed}
        onText={setTyped}
        picks={picks}
      />
    </Sheet>
  );
}
