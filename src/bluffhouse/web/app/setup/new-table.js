import { html, t, useState } from "../../kit/index.js";
import { settings } from "../../kit/settings.js";
import { allGames, ask } from "../api.js";
import { Form, TextField } from "../controls.js";
import { useLoaded } from "../hooks.js";
import { Page, Waiting } from "../page.js";
import { navigate } from "../router.js";
import { keepToken } from "../tokens.js";
import { optionsOf } from "./draft.js";
import { TableFields, infoOf, schemaOf } from "./fields.js";

/** @import { GameInfo } from "../server.js" */

/** @param {{games: GameInfo[], first: GameInfo}} props */
function NewTableForm({ games, first }) {
  const [name, setName] = useState(settings.name.value);
  const [draft, setDraft] = useState(
    /** @type {import("./draft.js").Draft} */ ({
      game: first.game,
      players: first.default_players,
      options: {},
      clock: null,
      coach: null,
      guided: false,
    }),
  );

  async function create() {
    const options = optionsOf(schemaOf(games, draft), draft.options);
    const { table, token } = await ask("POST", "/tables", { body: { ...draft, options, name } });
    settings.name.set(name);
    keepToken(table, token);
    navigate(`/t/${table}`);
  }

  return html`<${Form}
    class="columns sticky-foot"
    submit=${t("web.new.create")}
    look="primary large"
    onSubmit=${create}
  >
    <${TableFields} games=${games} draft=${draft} onChange=${setDraft} heading="h2">
      <${TextField}
        label=${t("web.name")}
        value=${name}
        onChange=${setName}
        autocomplete="nickname"
      />
    <//>
  <//>`;
}

/** @param {{url: URL}} props */
export default function NewTable({ url }) {
  const { value: games, error } = useLoaded(allGames, []);
  if (!games) return html`<${Waiting} error=${error} />`;
  return html`<${Page} title=${t("web.new")}>
    <h1>${t("web.new")}</h1>
    <${NewTableForm} games=${games} first=${infoOf(games, url.searchParams.get("game"))} />
  <//>`;
}
