import { CheckCheck, PenLine } from "lucide-react";

import { Empty } from "../components/Empty";
import { Kbd } from "../components/controls";
import { useShell } from "../shell/context";
import { IS_PHONE } from "../shell/device";

export function EmptyInbox() {
  const { overview } = useShell();
  if (overview.inbox.ever_captured) {
    return (
      <Empty
        icon={CheckCheck}
        title="Nothing is waiting"
        examples={[["call the bank tomorrow 10am", "An action with its time"]]}
      >
        Every capture has had your decision.{" "}
        {!IS_PHONE && (
          <>
            Press <Kbd>C</Kbd> when something else happens.
          </>
        )}
      </Empty>
    );
  }
  return (
    <Empty
      icon={PenLine}
      title="Type what happened"
      examples={[
        [
          "groceries 42.10; dentist fri 3pm; Ana owes me 12.50 for lunch",
          "An expense, an appointment and a debt",
        ],
        ["paid 90 for dinner, split with Ana and Raj", "A shared bill, and who owes what"],
        ["water the ferns every tuesday", "An action that repeats"],
        ["borrowed Noor's ladder", "A thing to give back"],
      ]}
    >
      Write it in the box {IS_PHONE ? "below" : "above"}, as you would say it. QiLife suggests the actions,
      money and people in it, beside your own words. Nothing enters your ledger until you accept.
      {!IS_PHONE &&
        " Coming from Todoist or Splitwise? Drop your export on this window. A bank’s file works too."}
    </Empty>
  );
}
