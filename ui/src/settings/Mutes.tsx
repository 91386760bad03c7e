import { write } from "../api/engine";
import type { MuteView, Topic } from "../api/generated";
import { Button } from "../components/controls";
import { TOPICS } from "../flags/topics";
import { quoted } from "../format/words";
import { useShell } from "../shell/context";

/** Which topics are flagged, and the threads in which one is muted. */
export function Mutes({ mutes }: { mutes: MuteView[] }) {
  const { report } = useShell();
  const set = (topic: Topic, muted: boolean, thread?: string) =>
    report(write("mute_flags", { topic, thread, muted }));
  return (
    <section>
      <h2 className="eyebrow">What is flagged</h2>
      <div className="topics">
        {(Object.keys(TOPICS) as Topic[]).map((topic) => (
          <label className="check" key={topic}>
            <input
              type="checkbox"
              checked={!mutes.some((mute) => mute.topic === topic && !mute.thread)}
              onChange={({ target }) => set(topic, !target.checked)}
            />
            {TOPICS[topic]}
          </label>
        ))}
      </div>
      {mutes.map(
        ({ topic, thread, thread_name }) =>
          thread && (
            <p className="quiet" key={`${topic} ${thread}`}>
              {TOPICS[topic]}: muted in {quoted(thread_name ?? "")}.{" "}
              <Button look="link" onClick={() => set(topic, false, thread)}>
                Unmute
              </Button>
            </p>
          ),
      )}
    </section>
  );
}
