import { useRead } from "../api/engine";

type Kind = "thread" | "bucket" | "person";

interface Props {
  /** What choosing none means. */
  all: string;
  kinds: Kind[];
  value: string | undefined;
  onChange: (id: string | undefined) => void;
}

const LABELS: Record<Kind, string> = { thread: "Threads", bucket: "Buckets", person: "People" };

/** Narrows a view to one thread, bucket or person. */
export function PlaceFilter({ all, kinds, value, onChange }: Props) {
  const { data: places = [] } = useRead("places", {});
  return (
    <select
      aria-label="Show only"
      value={value ?? ""}
      onChange={({ target }) => onChange(target.value || undefined)}
    >
      <option value="">{all}</option>
      {kinds.map((kind) => {
        const options = places.filter((place) => place.kind === kind);
        return (
          options.length > 0 && (
            <optgroup key={kind} label={LABELS[kind]}>
              {options.map(({ id, name, apart }) => (
                <option key={id} value={id}>
                  {apart ? `${name} (kept apart)` : name}
                </option>
              ))}
            </optgroup>
          )
        );
      })}
    </select>
  );
}
