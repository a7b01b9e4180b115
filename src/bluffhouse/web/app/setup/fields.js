/** The fields that describe a table, for a new one and in the lobby. */
import { html, t, toast, useState } from "../../kit/index.js";
import { catalogue } from "../../kit/words.js";
import { Refusal, ask, download, send } from "../api.js";
import {
  Button,
  Choices,
  FileButton,
  Fold,
  Problem,
  Select,
  Stepper,
  Switch,
} from "../controls.js";
import { coverOf } from "../games.js";
import { term } from "../option-list.js";
import { clockChoices } from "../table/clock.js";
import { CardEditor } from "./card-editor.js";
import { changesIn, editable, optionsOf } from "./draft.js";

/** @import { GameInfo, Option } from "../server.js" */
/** @import { Draft } from "./draft.js" */

/** @type {(games: GameInfo[], game: string | null) => GameInfo} */
export const infoOf = (games, game) => games.find((info) => info.game === game) ?? games[0];

/** @type {(games: GameInfo[], draft: Draft) => Option[]} */
export const schemaOf = (games, { game, players }) => infoOf(games, game).schemas[players];

/** @param {{game: string, option: Option, value: any, onChange: (value: unknown) => void}} props */
function OptionField({ game, option, value, onChange }) {
  const key = `${game}.option.${option.name}`;
  const field = { label: t(key), help: t(`${key}.help`), value, onChange };
  switch (option.kind) {
    case "flag":
      return html`<${Switch}
        ...${field}
        value=${option.forced ? option.default : value}
        disabled=${option.forced}
      />`;
    case "choice":
      return html`<${Choices}
        ...${field}
        choices=${option.values.map((choice) => [choice, t(`${key}.${choice}`)])}
      />`;
    case "number":
      return html`<${Stepper} ...${field} low=${option.low} high=${option.high} />`;
    case "counts":
      return html`<${Fold} title=${field.label}>
        <p class="help">${field.help}</p>
        ${Object.keys(option.default).map(
          (kind) =>
            html`<${Stepper}
              label=${term(game, kind)}
              low=${option.low}
              high=${option.high}
              value=${value[kind]}
              onChange=${(/** @type {unknown} */ count) => onChange({ ...value, [kind]: count })}
            />`,
        )}
      <//>`;
    case "cards":
      return html`<${Fold} title=${field.label}>
        <p class="help">${field.help}</p>
        <${CardEditor} game=${game} option=${option} rows=${value} onChange=${onChange} />
      <//>`;
  }
}

/** @param {{draft: Draft, schema: Option[], edit: (change: Partial<Draft>) => void}} props */
function RulesFile({ draft: { game, players, options }, schema, edit }) {
  const [error, setError] = useState(/** @type {unknown} */ (null));
  /** @param {string} verb */
  const route = (verb) =>
    `/games/${game}/rules/${verb}?players=${players}&lang=${catalogue.value.language}`;

  /** @param {File} file */
  async function load(file) {
    setError(null);
    try {
      edit({
        options: changesIn(schema, (await ask("POST", route("read"), { body: file })).options),
      });
      toast(t("web.file.loaded", { file: file.name }));
    } catch (error) {
      const cause = error instanceof Refusal && error.reason;
      setError(
        cause ? new Refusal({ key: "core.file.at", args: { file: file.name, cause } }) : error,
      );
    }
  }

  async function save() {
    setError(null);
    const file = await send("POST", route("write"), {
      body: { options: optionsOf(schema, options) },
    });
    download(await file.blob(), `${game}.toml`);
  }

  return html`<${Fold} title=${t("web.file")}>
    <p class="help">${t("web.file.help")}</p>
    <div class="pair">
      <${FileButton} accept=".toml,.txt" onFile=${load}>${t("web.file.load")}<//>
      <${Button} icon="download" onClick=${() => save().catch(setError)}>${t("web.file.save")}<//>
    </div>
    <${Problem} error=${error} />
  <//>`;
}

/**
 * @param {{games: GameInfo[], draft: Draft, onChange: (draft: Draft) => void,
 *   heading: "h2" | "h3", children?: import("preact").ComponentChildren}} props
 */
export function TableFields({ games, draft, onChange, heading, children }) {
  const { game, players, options } = draft;
  const schema = schemaOf(games, draft);
  /** @param {Partial<Draft>} change */
  const edit = (change) => onChange({ ...draft, ...change });

  /** @param {string} game */
  function chooseGame(game) {
    const info = infoOf(games, game);
    edit({
      game,
      options: {},
      players: info.players.includes(players) ? players : info.default_players,
    });
  }

  return html`
    <section class="panel stack">
      ${children}
      <${Choices}
        label=${t("web.game")}
        look="covers"
        value=${game}
        choices=${games.map(({ game }) => [game, html`<img src=${coverOf(game)} alt="" />${t(`${game}.title`)}`])}
        onChange=${chooseGame}
      />
      <${Choices}
        label=${t("web.players")}
        help=${t("web.players.help")}
        value=${players}
        choices=${infoOf(games, game).players.map((count) => [count, count])}
        onChange=${(/** @type {number} */ players) => edit({ players })}
      />
      <${Select}
        label=${t("web.clock")}
        help=${t("web.clock.help")}
        value=${draft.clock}
        choices=${clockChoices(draft.clock)}
        onChange=${(/** @type {number | null} */ clock) => edit({ clock })}
      />
      <${Select}
        label=${t("web.coach")}
        help=${t("web.coach.help")}
        value=${draft.coach}
        choices=${[
          [null, t("web.coach.alone")],
          [true, t("web.on")],
          [false, t("web.off")],
        ]}
        onChange=${(/** @type {boolean | null} */ coach) => edit({ coach })}
      />
      <${Switch}
        label=${t("web.guided")}
        help=${t("web.guided.help")}
        value=${draft.guided}
        onChange=${(/** @type {boolean} */ guided) => edit({ guided })}
      />
    </section>
    <section key=${game} class="panel stack">
      <${heading}>${t("web.options")}<//>
      ${schema.map(
        (option) =>
          html`<${OptionField}
            game=${game}
            option=${option}
            value=${options[option.name] ?? editable(option, option.default)}
            onChange=${(/** @type {unknown} */ value) => edit({ options: { ...options, [option.name]: value } })}
          />`,
      )}
      <${RulesFile} draft=${draft} schema=${schema} edit=${edit} />
    </section>
  `;
}
