export function Progress({ done, all }: { done: number; all: number }) {
  return (
    <span className="progress quiet">
      <progress aria-label="Done" value={done} max={all} />
      {done} of {all}
    </span>
  );
}
