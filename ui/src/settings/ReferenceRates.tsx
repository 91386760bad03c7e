import { useState } from "react";

import { toFailure } from "../api/call";
import { writeApart } from "../api/engine";
import { Button, Problem } from "../components/controls";
import { useFormats } from "../format/locale";
import { SettingCheck } from "./SettingCheck";
import type { Page } from "./page";

export function ReferenceRates({
  settings: { reference_rates: isOn, rates_until: until },
  onChange,
}: Omit<Page, "save">) {
  const formats = useFormats();
  const [isFetching, setFetching] = useState(false);
  const [problem, setProblem] = useState<string>();
  function fetchNow() {
    setFetching(true);
    setProblem(undefined);
    writeApart("fetch_rates", {})
      .catch((failure: unknown) => setProblem(toFailure(failure).message))
      .finally(() => setFetching(false));
  }
  return (
    <>
      <SettingCheck isOn={isOn} onChange={(wanted) => onChange("reference_rates", String(wanted))}>
        Fetch exchange rates from the European Central Bank
      </SettingCheck>
      <p className="quiet">
        {until
          ? `You have rates up to ${formats.typedDay(until)}.`
          : "Nothing of yours is sent. The rates are kept for use offline."}{" "}
        {isOn && (
          <Button look="link" onClick={fetchNow}>
            {isFetching ? "Fetching…" : "Fetch now"}
          </Button>
        )}
      </p>
      {isOn && problem && <Problem>{problem}</Problem>}
    </>
  );
}
