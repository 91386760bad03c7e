import { Radio } from "lucide-react";

import { useRead } from "../api/engine";
import type { JobView, LiveView } from "../api/generated";
import { useRefreshAt } from "../api/useRefreshAt";
import { Button } from "../components/controls";
import { useFormats } from "../format/locale";
import { capitalised } from "../format/words";
import { useShell } from "../shell/context";
import { useMoveJob } from "./useJob";

/** Jobs in Live Mode, pinned above Today. */
export function LiveJobs() {
  const { data: jobs = [] } = useRead("open_jobs", {});
  if (!jobs.some((job) => job.live)) return null;
  return (
    <section aria-label="Live jobs">
      {jobs.map((job) => job.live && <LiveJob key={job.id} job={job} live={job.live} />)}
    </section>
  );
}

function LiveJob({ job, live }: { job: JobView; live: LiveView }) {
  const { go, complain } = useShell();
  const formats = useFormats();
  const move = useMoveJob(job.id);
  useRefreshAt(live.stalled ? null : live.reminds_at);
  return (
    <div className="banner">
      <Radio aria-hidden />
      <p className="clipped">
        <strong>{capitalised(job.title)}</strong>{" "}
        <span className={live.stalled ? "doubt" : "quiet"}>
          {live.stalled ? "No progress for 30 minutes" : `Live since ${formats.brief(live.since)}`}
        </span>
      </p>
      <Button look="link" onClick={() => void move({ to: "note_progress" }).catch(complain)}>
        Note progress
      </Button>
      <Button look="link" onClick={() => go({ view: "today", id: job.id })}>
        Open
      </Button>
    </div>
  );
}
