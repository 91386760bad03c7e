/** The exact sum of decimal strings in one currency, none of them negative. */
export function sumOf(amounts: string[]): string {
  const places = amounts[0]?.split(".")[1]?.length ?? 0;
  const minor = amounts.reduce((sum, amount) => sum + BigInt(amount.replace(".", "")), 0n);
  const digits = String(minor).padStart(places + 1, "0");
  return places === 0 ? digits : `${digits.slice(0, -places)}.${digits.slice(-places)}`;
}

export function isZero(amount: string): boolean {
  return !/[1-9]/.test(amount);
}
