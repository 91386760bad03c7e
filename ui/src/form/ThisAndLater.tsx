interface Props {
  isChosen: boolean;
  onChange: (isChosen: boolean) => void;
}

/** Whether a new date or time is for the later days of a repeat too. */
export function ThisAndLater({ isChosen, onChange }: Props) {
  return (
    <label className="check wide this-and-later">
      <input type="checkbox" checked={isChosen} onChange={({ target }) => onChange(target.checked)} />
      This and later
      <span className="quiet">{isChosen ? "Every later day moves too." : "Only this day moves."}</span>
    </label>
  );
}
