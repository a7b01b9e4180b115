import { Dialog, html, remembered, t, useState, useStore } from "../../kit/index.js";
import { shieldTap } from "../../kit/taps.js";
import { Button, Form } from "../controls.js";
import { changesIn } from "../options.js";
import { infoOf } from "./draft.js";
import { TableFields } from "./fields.js";
import { sendOptions } from "./refusals.js";
import { UndoReplacing } from "./replacing.js";

/** @import { GameInfo, Table } from "../server.js" */
/** @import { Draft, DraftProps } from "./draft.js" */

/** What was changed and not saved, by table. It is there again when the form is reopened. */
const unsaved = remembered("table-changes", /** @type {Record<string, Partial<Draft>>} */ ({}));

/** @param {{games: GameInfo[], table: Table, save: (body: object) => Promise<unknown>, onClose: () => void}} props */
export default function ChangeTable({ games, table, save, onClose }) {
  const changes = useStore(unsaved)[table.id];
  const [resumed, setResumed] = useState(Boolean(changes));
  const schema = infoOf(games, table.game).schemas[table.players];
  /** @type {DraftProps} */
  const props = {
    games,
    draft: {
      game: table.game,
      players: table.players,
      clock: table.clock,
      coach: table.coach,
      guided: table.guided,
      edits: { [table.game]: changesIn(schema, table.options) },
      replaced: {},
      ...changes,
    },
    edit: (change) =>
      unsaved.set({ ...unsaved.value, [table.id]: { ...unsaved.value[table.id], ...change } }),
  };

  function forget() {
    const { [table.id]: _, ...others } = unsaved.value;
    unsaved.set(others);
    setResumed(false);
    shieldTap();
  }
  async function submit() {
    const { game, players, clock, guided } = props.draft;
    // Left alone, the coach goes on depending on who sits down.
    const body = { game, players, clock, guided, coach: changes?.coach };
    await sendOptions(games, props.draft, (options) => save({ ...body, options }));
    onClose();
    forget();
  }

  return html`<${Dialog} wide title=${t("web.change")} onClose=${onClose}>
    <${Form}
      class="stack sticky-foot"
      submit=${t("web.save")}
      buttonOnly
      note=${html`<${UndoReplacing} ...${props} />`}
      onSubmit=${submit}
    >
      ${
        resumed &&
        html`<div class="form-note">
          <p>${t("web.form.unsaved")}</p>
          <${Button} onClick=${forget}>${t("web.form.discard")}<//>
        </div>`
      }
      <${TableFields} ...${props} />
    <//>
  <//>`;
}
