import { Button } from "../components/controls";
import { chooseImport } from "./Importer";

/** The way in for a view that a bank's file would fill. */
export function ImportLink() {
  return (
    <Button look="link" onClick={chooseImport}>
      Import a bank’s file
    </Button>
  );
}
