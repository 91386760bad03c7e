type Press = Pick<KeyboardEvent, "key" | "ctrlKey" | "metaKey" | "altKey" | "getModifierState">;

/** Ctrl or Command. Windows reports AltGr as Ctrl with Alt, and that only types a character. */
export function holdsCtrl(press: Pick<Press, "ctrlKey" | "metaKey" | "altKey">): boolean {
  return press.metaKey || (press.ctrlKey && !press.altKey);
}

/** Alt, unless it is part of an AltGr that types a symbol, as `#` is typed on a French keyboard. */
export function holdsAlt(press: Press): boolean {
  const typesSymbol =
    press.ctrlKey && press.getModifierState("AltGraph") && /^[\p{P}\p{S}]$/u.test(press.key);
  return press.altKey && !typesSymbol;
}
