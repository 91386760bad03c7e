import type { Preference, Preferences } from "../api/generated";

/** What each page of Settings is given. */
export interface Page {
  settings: Preferences;
  /** Rejects with the failure, for the field to show. */
  save: (name: Preference, value: string) => Promise<void>;
  /** For a control with no place of its own to show a failure. */
  onChange: (name: Preference, value: string) => void;
}
