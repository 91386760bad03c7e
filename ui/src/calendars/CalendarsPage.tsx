import "./calendars.css";

import { type FormEvent, useState } from "react";

import { toFailure } from "../api/call";
import { useRead, write, writeApart } from "../api/engine";
import { Button, Problem } from "../components/controls";
import { useFormats } from "../format/locale";

/** The rest of a web address may be a secret. */
function sourceOf(address: string): string {
  return /^\w+:\/\/(?:[^/]*@)?([^/?]+)/.exec(address)?.[1] ?? address;
}

export function CalendarsPage() {
  const formats = useFormats();
  const { data: calendars = [] } = useRead("subscriptions", {});
  const [address, setAddress] = useState("");
  const [busyWith, setBusy] = useState<"adding" | "reading">();
  const [problem, setProblem] = useState<string>();
  function attempt(work: Promise<unknown>, what?: typeof busyWith) {
    setBusy(what);
    setProblem(undefined);
    void work
      .catch((error: unknown) => setProblem(toFailure(error).message))
      .finally(() => setBusy(undefined));
  }
  function subscribe(event: FormEvent) {
    event.preventDefault();
    if (address.trim() && !busyWith)
      attempt(
        writeApart("subscribe", { address }).then(() => setAddress("")),
        "adding",
      );
  }
  return (
    <section className="subscriptions" aria-label="Calendars">
      <p className="quiet">
        See another calendar’s events in Today and in the week. They are read every hour and kept on this
        device. They cannot be changed here, and never enter your ledger.
      </p>
      {calendars.length > 0 && (
        <ul>
          {calendars.map((own) => (
            <li key={own.name}>
              <div>
                <strong dir="auto">{own.name}</strong>
                <p className="quiet clipped">
                  {sourceOf(own.address)} · Last read {formats.moment(own.read_at)}
                </p>
                {own.problem && <Problem>{own.problem}</Problem>}
              </div>
              <Button
                aria-label={`Remove ${own.name}`}
                onClick={() => attempt(write("unsubscribe", { name: own.name }))}
              >
                Remove
              </Button>
            </li>
          ))}
        </ul>
      )}
      <form onSubmit={subscribe}>
        <input
          aria-label="A calendar’s address or file"
          placeholder="https://…/basic.ics, or the path of an .ics file"
          spellCheck={false}
          autoComplete="off"
          value={address}
          onChange={({ target }) => setAddress(target.value)}
        />
        <Button look="primary" type="submit" aria-disabled={busyWith !== undefined}>
          {busyWith === "adding" ? "Reading…" : "Subscribe"}
        </Button>
      </form>
      {problem && <Problem>{problem}</Problem>}
      {calendars.length > 0 && (
        <Button
          look="link"
          onClick={() => busyWith ?? attempt(writeApart("refresh_calendars", {}), "reading")}
        >
          {busyWith === "reading" ? "Reading…" : "Read them again now"}
        </Button>
      )}
    </section>
  );
}
