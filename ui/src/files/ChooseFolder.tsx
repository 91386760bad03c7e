import { chooseFolder } from "../api/tauri";
import { Button } from "../components/controls";
import { useShell } from "../shell/context";

/** Opens the system's dialog, beside a box in which the path can be typed. */
export function ChooseFolder({ onChosen }: { onChosen: (path: string) => void }) {
  const { complain } = useShell();
  return (
    <Button onClick={() => void chooseFolder().then((path) => path && onChosen(path), complain)}>
      Choose…
    </Button>
  );
}
