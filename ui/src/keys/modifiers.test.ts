import { expect, test } from "vitest";

import { holdsAlt, holdsCtrl } from "./modifiers";

const ALT_GR = ["Control", "Alt", "AltGraph"];

test.each([
  { key: "p", held: ["Control"], ctrl: true, alt: false },
  { key: "p", held: ["Meta"], ctrl: true, alt: false },
  { key: "ArrowLeft", held: ["Alt"], ctrl: false, alt: true },
  { key: "#", held: ALT_GR, ctrl: false, alt: false },
  { key: "+", held: ALT_GR, ctrl: false, alt: false },
  // AltGr with a key that it does not change is not that key's command.
  { key: "a", held: ALT_GR, ctrl: false, alt: true },
  { key: "Enter", held: ALT_GR, ctrl: false, alt: true },
  { key: "#", held: ["Control", "Alt"], ctrl: false, alt: true },
])("$key with $held", ({ key, held, ctrl, alt }) => {
  const has = (modifier: string) => held.includes(modifier);
  const press = {
    key,
    ctrlKey: has("Control"),
    metaKey: has("Meta"),
    altKey: has("Alt"),
    getModifierState: has,
  };
  expect({ ctrl: holdsCtrl(press), alt: holdsAlt(press) }).toEqual({ ctrl, alt });
});
