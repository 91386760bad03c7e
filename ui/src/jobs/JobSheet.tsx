import { type ReactNode, useState } from "react";

import type { Checklist, JobStep, JobView } from "../api/generated";
import { Sheet } from "../components/Sheet";
import { AttachButton, ChosenFiles, uploads } from "../files/choosing";
import { Form } from "../form/Form";
import { useFormats } from "../format/locale";
import type { MoveJob } from "./useJob";

export type JobSheetName = "prove" | "finish" | "split" | "live";

interface Props {
  name: JobSheetName;
  job: JobView;
  move: MoveJob;
  onClose: () => void;
}

interface Plan {
  title: string;
  saveLabel: string;
  foot?: string;
  step: () => Promise<JobStep> | JobStep;
  fields: ReactNode;
}

const CHECKS: [keyof Checklist, string][] = [
  ["respond", "Can you respond within 30 minutes?"],
  ["accessible", "Is the place accessible right now?"],
  ["price_final", "Is the price final?"],
];

/** The moves that need a word from the owner first. */
export function JobSheet({ name, job, move, onClose }: Props) {
  const formats = useFormats();
  const price = job.price ? formats.typedAmount(job.price.amount) : "";
  const [typed, setTyped] = useState({
    note: "",
    paid: name === "finish" && !job.escrow ? price : "",
    returned: "",
  });
  const [files, setFiles] = useState<File[]>([]);
  const [checklist, setChecklist] = useState<Checklist>({
    respond: false,
    accessible: false,
    price_final: false,
  });

  const input = (key: keyof typeof typed, label: string, isWide = false) => (
    <label className={isWide ? "field wide" : "field"}>
      <span>{label}</span>
      <input value={typed[key]} onChange={(event) => setTyped({ ...typed, [key]: event.target.value })} />
    </label>
  );
  const plans: Record<JobSheetName, Plan> = {
    prove: {
      title: "Add proof",
      saveLabel: "Add",
      step: async () => ({ to: "prove", note: typed.note, files: await uploads(files), accept: false }),
      fields: (
        <>
          {input("note", "What shows that it is done?", true)}
          <div className="wide attach-row">
            <AttachButton onFiles={(more) => setFiles([...files, ...more])} />
            <ChosenFiles files={files} onChange={setFiles} />
            {files.length === 0 && <span className="quiet">A photo or file of up to 25 MB, if you want</span>}
          </div>
        </>
      ),
    },
    finish: {
      title: "Mark the job done",
      saveLabel: "Done",
      foot: "Left empty, no expense is written.",
      step: () => ({ to: "finish", paid: typed.paid }),
      fields: input("paid", "What you paid", true),
    },
    split: {
      title: "Split the money",
      saveLabel: "Split",
      foot: job.price
        ? `Left empty, the rest of ${formats.money(job.price.amount, job.price.currency)} is returned.`
        : "",
      step: () => ({ to: "split", paid: typed.paid, returned: typed.returned.trim() || null }),
      fields: (
        <>
          {input("paid", "Paid to them")}
          {input("returned", "Returned to you")}
        </>
      ),
    },
    live: {
      title: "Is it needed now?",
      saveLabel: "Go live",
      foot: "Tick each that is a yes.",
      step: () => ({ to: "go_live", checklist }),
      fields: CHECKS.map(([key, question]) => (
        <label className="check wide" key={key}>
          <input
            type="checkbox"
            checked={checklist[key]}
            onChange={({ target }) => setChecklist({ ...checklist, [key]: target.checked })}
          />
          {question}
        </label>
      )),
    },
  };

  const { title, saveLabel, foot, step, fields } = plans[name];
  return (
    <Sheet label={title} onClose={onClose}>
      <header>
        <h2>{title}</h2>
      </header>
      <Form
        label={title}
        saveLabel={saveLabel}
        fields={[]}
        foot={foot}
        onSave={async () => move(await step()).then(onClose)}
        onCancel={onClose}
      >
        {() => fields}
      </Form>
    </Sheet>
  );
}
