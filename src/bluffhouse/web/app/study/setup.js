/** The form for all of a position but its bids. */
import { html, t, useState } from "../../kit/index.js";
import { Refusal } from "../api.js";
import { Button, Choices, Fold, Form, Problem, Select, Switch } from "../controls.js";
import { EditionTabs } from "../editions.js";
import { loadClient } from "../games.js";
import { useLoaded } from "../hooks.js";
import { changesIn, presetOf, valueOf } from "../options.js";
import { Page } from "../page.js";
import { infoOf, optionsOf } from "../setup/draft.js";
import { OptionField } from "../setup/option-field.js";
import { CupField } from "./cup-field.js";
import { lookUp } from "./look-up.js";

/** @import { Options } from "../../game.js" */
/** @import { GameInfo } from "../server.js" */
/** @import { Line } from "./line.js" */

/** @param {number} last */
const upTo = (last) => Array.from({ length: last }, (_, at) => at + 1);

/** @param {{info: GameInfo, players: number, edits: Options, onChange: (edits: Options) => void}} props */
function Rules({ info, players, edits, onChange }) {
  const { game } = info;
  const draft = draftOf(game, players, edits);
  const preset = presetOf(info, players, optionsOf([info], draft));
  const name = t(preset ? `${game}.preset.${preset.id}` : "web.preset.own");
  /** @type {[Options, string][]} */
  const presets = info.presets.map((it) => [it.options, t(`${game}.preset.${it.id}`)]);
  return html`<${Fold} title=${t("study.rules", { name })}>
    <${Select}
      label=${t("web.rules")}
      value=${preset?.options ?? edits}
      choices=${preset ? presets : [...presets, [edits, name]]}
      onChange=${onChange}
    />
    ${info.schemas[players].map(
      (option) =>
        option.kind !== "numbers" &&
        html`<${OptionField}
          games=${[info]}
          draft=${draft}
          option=${option}
          edit=${(change) => onChange(change.edits?.[game] ?? {})}
        />`,
    )}
  <//>`;
}

/** @type {(game: string, players: number, edits: Options) => import("../setup/draft.js").Draft} */
const draftOf = (game, players, edits) => ({
  game,
  players,
  edits: { [game]: edits },
  replaced: {},
  clock: null,
  coach: null,
  guided: false,
});

/**
 * `refusal` says why `first` is impossible.
 * @param {{editions: GameInfo[], first: Line, refusal: unknown,
 *   onDone: (line: Line) => Promise<void>}} props
 */
export function Setup({ editions, first, refusal, onDone }) {
  const [line, setLine] = useState(first);
  const [players, setPlayers] = useState(first.scores.length || 2);
  /** @param {Partial<Line>} change */
  const edit = (change) => setLine({ ...line, ...change });
  const { game, moves } = line;
  const info = infoOf(editions, game);
  const schema = info.schemas[players];
  const options = changesIn(schema, optionsOf([info], draftOf(game, players, line.options)));
  /** @param {string} name */
  const amount = (name) =>
    Math.min(10, Number(schema.flatMap((it) => (it.name === name ? valueOf(it, options) : []))));

  const { value: client } = useLoaded(() => loadClient(game), [game]);
  // What the rules allow. Asking now also has the expert ready by the time that it is needed.
  const least = { game, options, scores: [1, 1], palifico: false, seat: 0, cup: null, moves: [] };
  const { value: limits } = useLoaded(() => lookUp(least), [JSON.stringify(least)]);

  const unit = amount("lives") ? "lives" : "dice";
  const scores = upTo(players).map((number) => line.scores[number - 1] ?? (amount(unit) || 1));
  const seat = Math.min(line.seat, players - 1);
  const size = Math.min(30, unit === "lives" ? amount("dice") : scores[seat]);
  const cup = (line.cups[0] ?? "").slice(0, size);
  const mayBePalifico = line.palifico || (limits?.has_palifico && players > 2 && scores[0] === 1);

  /** @param {string} game */
  function chooseGame(game) {
    setLine({
      ...line,
      game,
      options: {},
      scores: [],
      palifico: false,
      cups: [],
      moves: [],
      at: 0,
    });
    setPlayers(Math.min(players, Math.max(...infoOf(editions, game).players)));
  }

  /** @type {(score: number, at: number) => unknown} */
  function row(score, at) {
    const most = Math.max(amount(unit), score);
    const shown = Math.min(30, most + Number(most < (limits?.highest_score ?? 0)));
    return html`<div class="study-seat">
      <${Choices}
        label=${t("study.player", { number: at + 1 })}
        look="even"
        value=${score}
        choices=${upTo(shown).map((count) => [count, count])}
        onChange=${(count) => edit({ scores: scores.map((old, it) => (it === at ? count : old)) })}
      />
    </div>`;
  }

  async function done() {
    if (cup.length < size && !moves.some((move) => move.startsWith("reveal")))
      throw new Refusal({ key: "study.cup.short", args: { size } });
    await onDone({ ...line, options, scores, seat, cups: [cup, ...line.cups.slice(1)] });
  }

  return html`<${Page} title=${t("study.title")} look="narrow study-setup">
    <h1>${t("study.title")}</h1>
    <${Form}
      class="stack sticky-foot"
      submit=${t(moves.length ? "study.show" : "study.begin")}
      look="primary large"
      buttonOnly
      note=${line === first && html`<${Problem} error=${refusal} />`}
      onSubmit=${done}
    >
      <section class="panel stack">
        <div class="bare">
          <${EditionTabs} editions=${editions} game=${game} onChange=${chooseGame} />
        </div>
        <${Choices}
          label=${t("study.players")}
          look="even"
          value=${players}
          choices=${info.players.map((count) => [count, count])}
          onChange=${setPlayers}
        />
        <div class="study-seats" role="group" aria-label=${t(`study.scores.${unit}`)}>
          <p class="field-label">${t(`study.scores.${unit}`)}</p>
          ${scores.map(row)}
        </div>
        ${
          mayBePalifico &&
          html`<${Switch}
            label=${t("study.palifico")}
            value=${line.palifico}
            onChange=${(palifico) => edit({ palifico })}
          />`
        }
        <${Choices}
          label=${t("study.seat")}
          look="even"
          value=${seat}
          choices=${upTo(players).map((number) => [number - 1, number])}
          onChange=${(seat) => edit({ seat })}
        />
        ${
          client?.dice &&
          html`<${CupField}
            label=${t("study.cup")}
            dice=${client.dice}
            size=${size}
            value=${cup}
            onChange=${(cup) => edit({ cups: [cup, ...line.cups.slice(1)] })}
          />`
        }
        ${
          moves.length > 0 &&
          html`<${Button} icon="again" onClick=${() => edit({ moves: [], at: 0, cups: [cup] })}
            >${t("study.clear")}<//
          >`
        }
        <${Rules}
          info=${info}
          players=${players}
          edits=${line.options}
          onChange=${(options) => edit({ options })}
        />
      </section>
    <//>
  <//>`;
}
