import type { JobView, Money, Verdict } from "../api/generated";
import { Button, reveal } from "../components/controls";
import { useCopy } from "../components/useCopy";
import { Attachments } from "../files/Attachments";
import { useFormats } from "../format/locale";
import { capitalised } from "../format/words";
import { useKeys } from "../keys/useKeys";
import { useShell } from "../shell/context";

export function Brief({ text }: { text: string }) {
  const copyText = useCopy();
  const copy = () => void copyText(text, "the brief");
  useKeys({ b: copy });
  return (
    <section className="job-part">
      <header>
        <h3 className="eyebrow">Brief, to send</h3>
        <Button look="link" hint="B" onClick={copy}>
          Copy
        </Button>
      </header>
      <p className="words panel">{text}</p>
    </section>
  );
}

export function Proofs({ job, onJudge }: { job: JobView; onJudge: (verdict: Verdict) => void }) {
  const formats = useFormats();
  const latest = job.proofs.at(-1);
  const isToJudge = latest?.verdict === null && job.paid === null;
  useKeys(isToJudge ? { a: () => onJudge("accepted"), 3: () => onJudge("rejected") } : {});
  if (!latest) return null;
  return (
    <section className="job-part">
      <h3 className="eyebrow">Proof given</h3>
      {job.proofs.map((proof) => (
        <div className="panel proof" key={proof.at}>
          <p className="words" dir="auto">
            {proof.note}
          </p>
          <footer ref={isToJudge && proof === latest ? reveal : undefined}>
            <span className="quiet">
              {[formats.moment(proof.at), proof.verdict && capitalised(proof.verdict)]
                .filter(Boolean)
                .join(" · ")}
            </span>
            {isToJudge && proof === latest && (
              <>
                <Button hint="3" onClick={() => onJudge("rejected")}>
                  Reject
                </Button>
                <Button look="primary" hint="A" onClick={() => onJudge("accepted")}>
                  Accept
                </Button>
              </>
            )}
          </footer>
          <Attachments files={proof.attachments} />
        </div>
      ))}
    </section>
  );
}

/** Where the money went, once the job has ended. */
export function Outcome({ job: { paid, returned, payment } }: { job: JobView }) {
  const { go } = useShell();
  const formats = useFormats();
  const part = (money: Money | null, verb: string) =>
    money && Number(money.amount) > 0 && `${formats.money(money.amount, money.currency)} ${verb}`;
  if (!paid && !payment) return null;
  return (
    <section className="job-part">
      <header>
        <p className="balance">
          {[part(paid, "paid"), part(returned, "returned")].filter(Boolean).join(", ") || "Paid"}
        </p>
        {payment && (
          <Button look="link" onClick={() => go({ view: "money", id: payment })}>
            Open the expense
          </Button>
        )}
      </header>
    </section>
  );
}
