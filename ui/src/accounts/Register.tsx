import type { AccountView } from "../api/generated";
import { usePages } from "../api/usePages";
import { Part } from "../components/Pane";
import { Button, Problem } from "../components/controls";
import { headline } from "../format/item";
import { useFormats } from "../format/locale";
import { firstLine } from "../format/words";
import { signedMoney } from "../money/signs";
import { placeOf, useShell } from "../shell/context";

const ROWS = 50;

/** What moved in an account, newest first, with the balance that each payment left. */
export function Register({ account }: { account: AccountView }) {
  const { go } = useShell();
  const formats = useFormats();
  const { rows, error, more } = usePages("register", { account: account.id }, ROWS);
  // Before any file is imported, nothing could have been cleared.
  const isImported = account.uncleared !== null;
  return (
    <Part title="Register">
      {error && <Problem>{error.message}</Problem>}
      {rows?.length === 0 && <p className="quiet">Nothing has moved in this account yet.</p>}
      {rows && rows.length > 0 && (
        <table className="parts register">
          <thead>
            <tr>
              <th>
                <span className="day">Date</span>Payment
              </th>
              <th>Amount</th>
              <th>Balance</th>
            </tr>
          </thead>
          <tbody>
            {rows.map(({ record, day, amount, currency, balance, cleared }) => {
              const words = headline({ ...record, amount: undefined }, formats).map(({ text }) => text);
              return (
                <tr key={`${record.id} ${amount} ${currency}`}>
                  <th scope="row">
                    <button type="button" onClick={() => go(placeOf(record))}>
                      <span className="quiet day">{formats.tableDay(day)}</span>
                      <bdi className="clipped">{firstLine(words.join(""))}</bdi>
                      {isImported && !cleared && <span className="quiet">not cleared</span>}
                    </button>
                  </th>
                  <td className="figure">{signedMoney(amount, currency, formats)}</td>
                  <td className="figure">{formats.money(balance, currency)}</td>
                </tr>
              );
            })}
          </tbody>
        </table>
      )}
      {more && (
        <Button look="link" onClick={more}>
          Show earlier
        </Button>
      )}
    </Part>
  );
}
