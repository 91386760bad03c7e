import { ArrowLeft } from "lucide-react";
import type { ReactNode } from "react";

import { write } from "../api/engine";
import type { CaptureView, ItemKey, ItemView, Pairing, Span } from "../api/generated";
import { KindIcon } from "../components/KindIcon";
import { Button } from "../components/controls";
import { FIELD_LABELS, headlineText, kindLabel } from "../format/item";
import { useFormats } from "../format/locale";
import { listed } from "../format/words";
import { useKeys } from "../keys/useKeys";
import { Values } from "../review/Values";
import { pendingCards } from "../review/cards";
import { useShell } from "../shell/context";
import { RunStatus } from "./RunStatus";

interface Lighting {
  lit: Span | undefined;
  onLight: (span: Span | undefined) => void;
}

/** Whether a model's reading is on its way, or waits, beside the capture's own. */
export function hasRival({ status, rival, run, draft }: CaptureView): boolean {
  return (
    status === "pending" && (rival !== null || (run.requestId !== null && draft.interpreter !== "model"))
  );
}

/** A model's reading, with how each of its items differs. Taking one copies it into the capture's own draft. */
export function Rival({
  capture,
  onEdit,
  ...lighting
}: { capture: CaptureView; onEdit: () => void } & Lighting) {
  const { report } = useShell();
  const { run } = capture;
  const rival = run.progress ? null : capture.rival;
  const take = (item?: ItemKey) => rival && report(write("take", { from: rival.id, item }));
  const isDifferent = ({ against, differs }: Pairing) => against === null || differs.length > 0;
  const isSame =
    !rival?.pairings.some(isDifferent) && rival?.pairings.length === pendingCards(capture.draft).length;
  useKeys({ u: rival ? () => take() : undefined });
  return (
    <div className="suggestions rival">
      <h2 className="eyebrow">The model’s reading</h2>
      {rival
        ? pendingCards(rival).map((card) => {
            const pairing = rival.pairings.find(({ item }) => item === card.key);
            const doubt = card.doubts.map((field) => card.evidence?.[field]?.reason).find(Boolean);
            return (
              <RivalCard key={card.key} item={card} pairing={pairing} {...lighting}>
                {!card.complete && <p className="doubt">{doubt ?? "Something in this is missing."}</p>}
                <footer>
                  <span className={pairing && isDifferent(pairing) ? "differs" : "quiet"}>
                    {verdict(pairing)}
                  </span>
                  <Button look="link" onClick={() => take(card.key)}>
                    <ArrowLeft aria-hidden /> Use this
                  </Button>
                </footer>
              </RivalCard>
            );
          })
        : run.output.items.map((item, place) => (
            // oxlint-disable-next-line react/no-array-index-key -- they only ever arrive at the end
            <RivalCard key={place} item={item} {...lighting} />
          ))}
      {rival?.remark && <p className="quiet">{rival.remark}</p>}
      {rival && (
        <div className="run-ways">
          <Button hint="U" onClick={() => take()}>
            Use this reading
          </Button>
          {isSame && <span className="quiet">Both readings agree.</span>}
        </div>
      )}
      {run.requestId && <RunStatus run={run} onEdit={onEdit} />}
    </div>
  );
}

function RivalCard(props: { item: ItemView; pairing?: Pairing; children?: ReactNode } & Lighting) {
  const { item, pairing, children, ...lighting } = props;
  return (
    <article className="card suggested" aria-label={`The model’s: ${headlineText(item, useFormats())}`}>
      <header>
        <span className="kind">
          <KindIcon item={item} />
          {kindLabel(item)}
        </span>
        <span className="quiet">Confidence: {item.confidence}%</span>
      </header>
      <Values card={item} differs={pairing?.differs} {...lighting} />
      {children}
    </article>
  );
}

function verdict(pairing: Pairing | undefined): string {
  if (pairing?.against == null) return "Only the model has this";
  const fields = pairing.differs.map((field) => FIELD_LABELS[field].toLowerCase());
  return fields.length > 0 ? `Differs: ${listed(fields)}` : "Agrees";
}
