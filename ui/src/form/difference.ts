import { sumOf } from "../money/sum";

/** What `parts` leave of `total`, exactly. It is negative when they come to more. */
export function differenceOf(total: string, parts: string[]): string {
  const minor = (amount: string) => BigInt(amount.replace(".", ""));
  const taken = sumOf(parts);
  return minor(taken) > minor(total) ? `-${sumOf([taken, `-${total}`])}` : sumOf([total, `-${taken}`]);
}
