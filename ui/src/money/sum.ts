/** The exact sum of decimal strings in one currency, which must not come to less than nothing. */
export function sumOf(amounts: string[]): string {
  const places = amounts[0]?.split(".")[1]?.length ?? 0;
  const minor = amounts.reduce((sum, amount) => sum + BigInt(amount.replace(".", "")), 0n);
  const digits = String(minor).padStart(places + 1, "0");
  return places === 0 ? digits : `${digits.slice(0, -places)}.${digits.slice(-places)}`;
}

/** What `parts` leave of `total`, which is negative when they come to more. */
export function differenceOf(total: string, parts: string[]): string {
  const negated = parts.map((part) => `-${part}`);
  const isOver = parts.length > 0 && BigInt(sumOf(parts).replace(".", "")) > BigInt(total.replace(".", ""));
  return isOver ? `-${sumOf([...parts, `-${total}`])}` : sumOf([total, ...negated]);
}

export function isZero(amount: string): boolean {
  return !/[1-9]/.test(amount);
}
