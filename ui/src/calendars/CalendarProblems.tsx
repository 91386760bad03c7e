import { useRead } from "../api/engine";
import { Problem } from "../components/controls";
import { useFormats } from "../format/locale";

/** Says which calendars are shown as they were, and why. */
export function CalendarProblems() {
  const formats = useFormats();
  const { data: calendars = [] } = useRead("subscriptions", {});
  return calendars.map(
    ({ name, problem, read_at: readAt }) =>
      problem && (
        <Problem key={name}>
          “{name}” is shown as last read ({formats.moment(readAt)}). {problem}
        </Problem>
      ),
  );
}
