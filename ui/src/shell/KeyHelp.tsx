import { X } from "lucide-react";

import { Sheet } from "../components/Sheet";
import { IconButton, Kbd } from "../components/controls";
import { VIEWS } from "./views";

type Line = [does: string, ...keys: string[]];

const GROUPS: [title: string, lines: Line[]][] = [
  [
    "Anywhere",
    [
      ["Undo", "Z", "Ctrl Z"],
      ["Redo", "Shift Z"],
      ["Search, ask, commands", "/", "Ctrl K"],
      ["Import a file", "Shift I"],
      ["Back and forward", "Alt ←", "Alt →"],
      ["Scroll", "PgUp", "PgDn"],
      ["Zoom", "Ctrl +", "Ctrl −"],
    ],
  ],
  ["Go to", VIEWS.map(({ label, letter }) => [label, `G ${letter.toUpperCase()}`])],
  [
    "Review",
    [
      ["Next and previous capture", "J", "K"],
      ["Accept", "A", "1"],
      ["Edit", "Enter"],
      ["Reject", "3", "#"],
      ["Snooze", "H"],
      ["Select", "X"],
      ["Select those that are ready", "Shift X"],
      ["Pick an answer", "←", "→"],
      ["Read again", "R"],
      ["Also keep as a note", "Shift N"],
    ],
  ],
  [
    "One suggestion",
    [
      ["Next and previous", "Shift J", "Shift K"],
      ["Accept only this", "Y"],
      ["Leave out, or put back", "L"],
      ["Add one", "N"],
    ],
  ],
  [
    "An import’s table",
    [
      ["Next and previous", "Shift J", "Shift K"],
      ["First, last", "Shift Home", "Shift End"],
      ["Tick, or untick", "X", "L"],
      ["Correct the row", "Enter"],
      ["Apply to those like it", "Shift A"],
      ["Change its match", "M"],
      ["Open its capture", "W"],
      ["Accept the ticked rows", "A"],
      ["Reject all", "3"],
    ],
  ],
  [
    "The timeline’s imports",
    [
      ["Review what waits", "Enter"],
      ["Reject what waits", "3"],
      ["Undo the import", "U"],
      ["Undo changed ones too", "F"],
    ],
  ],
  [
    "Capture",
    [
      ["Go to the capture box", "C"],
      ["Save to the inbox", "Enter"],
      ["Save and accept", "Ctrl Enter"],
      ["Keep it from models", "Ctrl P"],
      ["New line", "Shift Enter"],
      ["Leave the box", "Esc"],
    ],
  ],
  [
    "Ledger",
    [
      ["Edit", "Enter"],
      ["Done, or not done", "D"],
      ["Delete", "#", "Del"],
      ["Add by hand", "N"],
      ["Open its capture", "W"],
      ["Previous and next tab", "[", "]"],
    ],
  ],
  [
    "Actions",
    [
      ["Move to another day", "H"],
      ["Skip a repeat", "S"],
      ["Add a step", "+"],
      ["Open as a list", "L"],
      ["Select one, or all", "X", "Shift X"],
      ["Filter, and save the filter", "F", "Shift S"],
      ["Put Today in order", "Shift ↑", "Shift ↓"],
      ["Move all that is overdue", "Shift H"],
    ],
  ],
  [
    "The week and the day",
    [
      ["Choose an action", "J", "K"],
      ["Choose one with no day", "U"],
      ["Put it on the chosen day", "P"],
      ["A day earlier, or later", "Shift ←", "Shift →"],
      ["15 minutes earlier, or later", "Shift ↑", "Shift ↓"],
      ["Longer, or shorter", "+", "−"],
      ["All day, or no day", "A", "X"],
    ],
  ],
  [
    "A list",
    [
      ["Tick a step", "Space"],
      ["Move it", "Shift ↑", "Shift ↓"],
      ["Change it, or remove it", "Enter", "#"],
      ["Clear the ticked", "Shift C"],
      ["Use again", "Shift U"],
      ["Pin, and go to a pin", "Shift P", "G 1"],
    ],
  ],
  [
    "Money and people",
    [
      ["Settle up, or split", "S"],
      ["Repay a debt", "R"],
      ["Open a record’s tab", "T"],
      ["Statement", "B"],
      ["Merge people", "M"],
    ],
  ],
  [
    "Activity",
    [
      ["Find", "F"],
      ["Open, and close", "Enter", "Esc"],
      ["Select one, or all", "X", "Shift X"],
      ["Select further", "Shift J", "Shift K"],
      ["Set their category", "Enter"],
      ["Account, thread, person", "A", "T", "P"],
      ["Divide a purchase", "D"],
      ["Apply to those like it", "Shift A"],
      ["Join two as one payment", "M"],
      ["Unjoin a bank’s row", "U"],
    ],
  ],
  [
    "Spending",
    [
      ["Earlier and later", "←", "→"],
      ["Month, year, dates", "M", "Y", "D"],
      ["Break down another way", "B"],
      ["Compare with a year before", "V"],
      ["What is not itemised", "I"],
    ],
  ],
  [
    "Budgets",
    [
      ["Earlier and later", "←", "→"],
      ["New limit from this month", "L"],
      ["Organise categories", "O"],
      ["What is not itemised", "I"],
    ],
  ],
  [
    "Accounts",
    [
      ["Reconcile", "R"],
      ["Default, or not", "D"],
    ],
  ],
  [
    "Coming up",
    [
      ["Accept a subscription", "A"],
      ["Dismiss it", "#"],
      ["Open the account", "Enter"],
    ],
  ],
  [
    "A thread’s tab",
    [
      ["Add a bill", "B"],
      ["Choose a payment", "Shift J", "Shift K"],
      ["Record that payment", "R"],
      ["Plan in one currency", "I"],
      ["Copy as text", "T"],
      ["Save as a page", "Shift T"],
    ],
  ],
  [
    "A bill’s grid",
    [
      ["Add the typed names", "Enter"],
      ["Way of splitting", "←", "→"],
      ["Move in a column", "↑", "↓"],
      ["Tick, or untick", "Space"],
    ],
  ],
  [
    "A reminder",
    [
      ["Open", "Shift O"],
      ["Snooze", "Shift H"],
      ["Dismiss", "Shift D"],
    ],
  ],
  [
    "Jobs",
    [
      ["Hand an action off", "O"],
      ["Fund", "F"],
      ["Add proof", "P"],
      ["Accept the proof", "A"],
      ["Release", "R"],
      ["Copy the brief", "B"],
      ["Live Mode", "L"],
    ],
  ],
  [
    "With a model",
    [
      ["Ask it, or send again", "M"],
      ["Cancel", "Shift M"],
      ["Use its reading", "U"],
      ["Check this draft", "Q"],
      ["Private, or not", "P"],
    ],
  ],
  [
    "Lists and panes",
    [
      ["Open the row’s menu", "Shift F10"],
      ["Move the list’s edge", "<", ">"],
      ["Move the dock’s edge", "{", "}"],
    ],
  ],
];

export function KeyHelp({ onClose }: { onClose: () => void }) {
  return (
    <Sheet label="Keys" wide onClose={onClose}>
      <header>
        <h2>Keys</h2>
        <IconButton icon={X} label="Close" onClick={onClose} />
      </header>
      <div className="key-help">
        {GROUPS.map(([title, lines]) => (
          <section key={title}>
            <h3 className="eyebrow">{title}</h3>
            <dl>
              {lines.map(([does, ...keys]) => (
                <div key={does}>
                  <dt>{does}</dt>
                  <dd>
                    {keys.map((key) => (
                      <Kbd key={key}>{key}</Kbd>
                    ))}
                  </dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
    </Sheet>
  );
}
