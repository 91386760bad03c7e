interface Props<Value> {
  label: string;
  options: (readonly [value: Value, label: string])[];
  value: Value;
  onChange: (value: Value) => void;
}

/** A choice of a few, all in view. */
export function Segments<Value extends string>({ label, options, value, onChange }: Props<Value>) {
  return (
    <div className="segments" role="group" aria-label={label}>
      {options.map(([option, shown]) => (
        <button type="button" key={option} aria-pressed={option === value} onClick={() => onChange(option)}>
          {shown}
        </button>
      ))}
    </div>
  );
}
