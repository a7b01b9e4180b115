import { Dialog, html, t, useState } from "../../kit/index.js";
import { Form } from "../controls.js";
import { changesIn, optionsOf } from "./draft.js";
import { TableFields, schemaOf } from "./fields.js";

/** @import { GameInfo, Table } from "../server.js" */

/** @param {{games: GameInfo[], table: Table, save: (body: object) => Promise<unknown>, onClose: () => void}} props */
export default function ChangeTable({ games, table, save, onClose }) {
  const { game, players, clock, coach, guided } = table;
  const [draft, setDraft] = useState(
    /** @type {import("./draft.js").Draft} */ ({
      game,
      players,
      clock,
      coach,
      guided,
      options: changesIn(schemaOf(games, table), table.options),
    }),
  );

  async function submit() {
    await save({
      ...draft,
      options: optionsOf(schemaOf(games, draft), draft.options),
      // Left alone, the coach goes on depending on who sits down.
      coach: draft.coach === coach ? undefined : draft.coach,
    });
    onClose();
  }

  return html`<${Dialog} wide title=${t("web.change")} onClose=${onClose}>
    <${Form} class="stack sticky-foot" submit=${t("web.save")} onSubmit=${submit}>
      <${TableFields} games=${games} draft=${draft} onChange=${setDraft} heading="h3" />
    <//>
  <//>`;
}
