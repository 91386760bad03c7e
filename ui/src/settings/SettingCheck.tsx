interface Props {
  isOn: boolean;
  onChange: (isOn: boolean) => void;
  children: string;
}

export function SettingCheck({ isOn, onChange, children }: Props) {
  return (
    <label className="check">
      <input type="checkbox" checked={isOn} onChange={({ target }) => onChange(target.checked)} />
      {children}
    </label>
  );
}
