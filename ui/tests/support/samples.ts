import type { Home } from "./home";

const IN_THE_LEDGER = [
  "I owe Sam Ortiz 60 for concert tickets",
  "paid Sam back 25",
  "send Sam the photos thursday",
  "Alex Kim owes me 8 for coffee",
  "lent Alex Moreau my drill",
  "dentist wed 3pm",
  "book the van for saturday #move",
  "pay rent 900 on the 1st every month",
  "got paid 1,250",
  "waiting on Noor for the signed lease #move",
  "the spare key is under the blue pot",
];
/** With how many hours ago each was written. */
const IN_THE_INBOX = [
  ["idea: a bike rack in the hall", 120],
  ["Jo 40", 96],
  ["borrowed Ana's ladder", 50],
  ["call the landlord next friday", 28],
  ["water the ferns every tuesday", 25],
  ["paid 90 for dinner, split with Ana and Raj", 1],
  ["paid Sam back 20 for the tickets. dentist wed 3pm, and Alex owes me 12.50 for lunch", 0],
] as const;

/** Fills a vault with a few records, and an inbox that refers to them. */
export async function liveALittle(home: Home) {
  await home.record(...IN_THE_LEDGER);
  await home.json("accept", await home.capture("zorbas 18.40"), "--set", "1.category=Groceries");
  for (const [text, hoursAgo] of IN_THE_INBOX) {
    await home.json("capture", text, "--at", new Date(Date.now() - hoursAgo * 3_600_000).toISOString());
  }
}
