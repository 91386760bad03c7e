import { listed } from "./words";

const UNITS: Record<string, string> = {
  HOURLY: "hour",
  DAILY: "day",
  WEEKLY: "week",
  MONTHLY: "month",
  YEARLY: "year",
};
const DAYS: Record<string, string> = {
  MO: "Monday",
  TU: "Tuesday",
  WE: "Wednesday",
  TH: "Thursday",
  FR: "Friday",
  SA: "Saturday",
  SU: "Sunday",
};
const WEEKDAYS = "MO,TU,WE,TH,FR";
const SUFFIXES: Partial<Record<Intl.LDMLPluralRule, string>> = { one: "st", two: "nd", few: "rd" };
const ordinals = new Intl.PluralRules("en", { type: "ordinal" });

function ordinal(position: number): string {
  if (position === -1) return "last";
  if (position < 0) return `${ordinal(-position)} to last`;
  return `${position}${SUFFIXES[ordinals.select(position)] ?? "th"}`;
}

/** An RFC 5545 rule in the words that someone would type for it. */
export function describeRepeat(rule: string, day: (day: string) => string): string {
  const parts: Partial<Record<string, string>> = Object.fromEntries(
    rule.split(";").map((part) => part.split("=")),
  );
  const { FREQ = "", INTERVAL = "1", BYDAY, BYMONTHDAY, BYSETPOS, COUNT, UNTIL } = parts;
  const unit = UNITS[FREQ] ?? "so often";
  const every = INTERVAL === "1" ? `every ${unit}` : `every ${INTERVAL} ${unit}s`;

  let words = every;
  if (BYDAY) {
    const position = BYSETPOS ?? /^[+-]?\d+/.exec(BYDAY)?.[0];
    const names = BYDAY.split(",").map((code) => DAYS[code.slice(-2)] ?? code);
    const days = BYDAY === WEEKDAYS ? "weekday" : listed(names);
    if (position) words = `${every} on the ${ordinal(Number(position))} ${days}`;
    else if (INTERVAL === "1") words = `every ${days}`;
    else words = `${every} on ${days}`;
  } else if (BYMONTHDAY && FREQ === "MONTHLY") {
    // 28,29,30 with the last taken is how "the 30th" survives February.
    const dates = BYMONTHDAY.split(",").slice(BYSETPOS === "-1" ? -1 : 0);
    words = `${every} on the ${listed(dates.map((date) => (date === "-1" ? "last day" : ordinal(Number(date)))))}`;
  }
  if (COUNT) return `${words}, ${COUNT} times`;
  return UNTIL ? `${words} until ${day(UNTIL.replace(/^(\d{4})(\d\d)(\d\d).*/, "$1-$2-$3"))}` : words;
}
