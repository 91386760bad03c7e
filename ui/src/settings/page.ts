import type { Preference, Preferences } from "../api/generated";

/** What each page of Settings is given. */
export interface Page {
  settings: Preferences;
  /** Rejects with the failure, for the field to show. */
  save: (name: Preference, value: string) => Promise<void>;
  /** For a control with no place of its own to show a failure. */
  onChange: (name: Preference, value: string) => void;
}

export const TABS = [
  ["general", "General"],
  ["models", "Models"],
  ["sync", "Sync"],
  ["phone", "Phone"],
  ["anywhere", "Capture anywhere"],
  ["calendars", "Calendars"],
  ["data", "Your data"],
] as const;

/** What each page holds, so that search finds it. */
export const TOPICS: Record<(typeof TABS)[number][0], string> = {
  general: "Dark or light theme, size, region, currency, exchange rates, reminders, lessons",
  models: "Servers, keys, profiles, agents",
  sync: "Other devices, unlock, passphrase",
  phone: "Install on a phone, pair, revoke",
  anywhere: "Shortcut, login, phone folder",
  calendars: "Subscribe to Google, Outlook or iCloud events",
  data: "Export, backups, restore, vault",
};
