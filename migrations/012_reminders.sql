-- An action's further early reminders, as a JSON list of minutes. lead_minutes has the earliest.
ALTER TABLE actions ADD COLUMN further_leads TEXT;
