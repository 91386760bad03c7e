import { useQuery } from "@tanstack/react-query";

import { call } from "../api/call";
import { Button } from "../components/controls";
import { useShell } from "../shell/context";

const LOOK_MS = 250;

/** While a long job runs: how far it is, and the way to stop it. */
export function WorkBar({ doing }: { doing: string }) {
  const { complain } = useShell();
  const { data: work } = useQuery({
    queryKey: ["show_work"],
    queryFn: () => call("show_work", { stop: false }),
    refetchInterval: LOOK_MS,
    gcTime: 0,
  });
  return (
    <div className="work-bar">
      <span className="quiet">{doing}</span>
      <progress aria-label={doing} max={work?.total || 1} value={work?.done ?? 0} />
      <Button onClick={() => void call("show_work", { stop: true }).catch(complain)}>Stop</Button>
    </div>
  );
}
