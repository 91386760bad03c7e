import "./jobs.css";

import { Radio } from "lucide-react";

import { useRead } from "../api/engine";
import type { JobView, LiveView } from "../api/generated";
import { useRefreshAt } from "../api/useRefreshAt";
import { Button } from "../components/controls";
import { useFormats } from "../format/locale";
import { capitalised } from "../format/words";
import { useShell } from "../shell/context";
import { useMoveJob } from "./useJob";

/** Jobs in Live Mode, pinned above every view. */
export function LiveJobs() {
  const { data: jobs = [] } = useRead("open_jobs", {});
  if (!jobs.some((job) => job.live)) return null;
  return (
    <section className="live-jobs" aria-label="Live jobs">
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
    <div>
      <Radio aria-hidden />
      <strong className="clipped">{capitalised(job.title)}</strong>
      {live.stalled ? (
        <span className="doubt" role="alert">
          No progress for 30 minutes
        </span>
      ) : (
        <span className="quiet">Live since {formats.brief(live.since)}</span>
      )}
      <Button look="link" onClick={() => void move({ to: "note_progress" }).catch(complain)}>
        Note progress
      </Button>
      <Button look="link" onClick={() => go({ view: "actions", id: job.id })}>
        Open
      </Button>
    </div>
  );
}
