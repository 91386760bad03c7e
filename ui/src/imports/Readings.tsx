import type { Layout, PossibleReading, ReadingQuestion, Upload } from "../api/generated";
import { Button } from "../components/controls";
import { kindLabel } from "../format/item";
import { useFormats } from "../format/locale";
import { signedAmountOf } from "../money/signs";
import { Totals } from "./Totals";
import { focusUnlessTyping } from "./focus";
import { type Answers, useDryRun } from "./useDryRun";

interface Props {
  file: Upload;
  answers: Answers;
  onPick: (layout: Layout) => void;
}

/** The ways in which a bank's file could be read, side by side, when nothing in it proves one. */
export function Readings({ question: { why, readings }, ...props }: Props & { question: ReadingQuestion }) {
  return (
    <div className="question-line">
      <p>
        {why} <strong>{readings.length > 0 ? "Which is right?" : "Say which column is which."}</strong>
      </p>
      {readings.length > 0 && (
        <div className="bank-readings">
          {readings.map((reading, index) => (
            <Reading key={reading.label} reading={reading} isFirst={index === 0} {...props} />
          ))}
        </div>
      )}
    </div>
  );
}

function Reading({
  reading: { label, layout, rows },
  isFirst,
  file,
  answers,
  onPick,
}: Props & { reading: PossibleReading; isFirst: boolean }) {
  const formats = useFormats();
  const { report, failure } = useDryRun(file, { ...answers, layout }, 0);
  return (
    <section aria-label={label}>
      <h3>{label}</h3>
      <ul>
        {rows.map((row, index) => (
          // oxlint-disable-next-line react/no-array-index-key -- equal rows are two rows
          <li key={index}>
            <span className="quiet">{row.date && formats.dayOfMonth(row.date)}</span>
            <span className="clipped" dir="auto">
              {row.title}
            </span>
            <span className="quiet">{kindLabel(row)}</span>
            <span className="figure">{signedAmountOf(row, formats)}</span>
          </li>
        ))}
      </ul>
      <div>
        {report && <Totals totals={report.totals} />}
        {failure?.question && <p className="quiet">Its totals need one more answer.</p>}
      </div>
      <Button
        ref={isFirst ? focusUnlessTyping : undefined}
        aria-label={`Read it this way: ${label}`}
        onClick={() => onPick(layout)}
      >
        Read it this way
      </Button>
    </section>
  );
}
