/** A game on paper: its own sheets if it has any, then the rules with what was changed. */
import { html, remembered, t, useRef, useSize, useState, useStore } from "../../kit/index.js";
import { loadPrintedWords } from "../appearance.js";
import { Button, Choices, Switch } from "../controls.js";
import { loadPrintable } from "../games.js";
import { useLoaded } from "../hooks.js";
import { optionInWords } from "../option-list.js";
import { differences } from "../options.js";
import { Page, Waiting } from "../page.js";
import { printLink, tableAt } from "./links.js";
import { RulesText, loadRules, rulesTitle } from "./text.js";

/** @import { Printable, Sheet } from "../../game.js" */
/** @import { GameInfo } from "../server.js" */
/** @import { Rules } from "./text.js" */

const PAPERS = ["a4", "letter"];
const USES_LETTER = /-(US|CA|MX|PH|CL|CO|VE)$/i;
/** A sheet with a margin of 10 mm on each side, in CSS pixels. */
const PREVIEW_WIDTH = (210 * 96) / 25.4;

const usualPaper = remembered("paper", USES_LETTER.test(navigator.language) ? "letter" : "a4");

/** @param {{sheets: Sheet[]}} props */
function Sheets({ sheets }) {
  const preview = useRef(/** @type {HTMLElement | null} */ (null));
  const scale = Math.min(1, useSize(preview).width / PREVIEW_WIDTH);
  return html`<div ref=${preview} class="sheets" style=${{ "--scale": scale }}>
    ${sheets.map(
      ({ title, body }) =>
        html`<figure>
          <figcaption>${title}</figcaption>
          <div class="sheet-paper"><section class="sheet">${body}</section></div>
        </figure>`,
    )}
  </div>`;
}

/** @param {{info: GameInfo, rules: Rules}} props */
function PrintedRules({ info: { game, schemas }, rules }) {
  const changed = differences(schemas[rules.players], rules.options, {});
  return html`<article class="panel rules-page">
    <h2>${rulesTitle(game)}</h2>
    <p class="muted">${t("web.print.players", { count: rules.players })}</p>
    ${
      changed.length > 0 &&
      html`<section class="rules-section stack">
        <h3>${t("web.print.changed")}</h3>
        <ul class="option-list">
          ${changed.map((option) => {
            const [now, usual] = [rules.options[option.name], option.default].map((value) =>
              optionInWords(game, option, value),
            );
            return html`<li>
              <span>${t(`${game}.option.${option.name}`)}</span>
              <strong>${now}</strong>
              <p class="help">
                ${t(now === usual ? "web.print.edited" : "web.print.usually", { usual })}
              </p>
            </li>`;
          })}
        </ul>
      </section>`
    }
    <${RulesText} rules=${rules} heading="h3" />
  </article>`;
}

/** @param {{info: GameInfo, rules: Rules, printable?: Printable, firstPaper: string}} props */
function Printout({ info, rules, printable, firstPaper }) {
  const { game } = info;
  const { options, players, facts } = rules;
  const [paper, setPaper] = useState(firstPaper);
  const [withRules, setWithRules] = useState(true);
  const { label } = printLink(info, players, options);
  const title = t("web.print.title", { game: t(`${game}.title`), what: label });

  /** @param {string} paper */
  function choosePaper(paper) {
    setPaper(paper);
    usualPaper.set(paper);
  }

  return html`<${Page} title=${title} look="print-page ${paper}">
    <section class="panel stack print-choices">
      <h1>${title}</h1>
      ${printable && html`<p>${t(`${game}.print.note`)}</p>`}
      <${Choices}
        label=${t("web.print.paper")}
        help=${printable && t("web.print.scale")}
        look="even"
        value=${paper}
        choices=${PAPERS.map((paper) => [paper, t(`web.print.paper.${paper}`)])}
        onChange=${choosePaper}
      />
      ${printable && html`<${Switch} label=${t("web.print.with-rules")} value=${withRules} onChange=${setWithRules} />`}
      <${Button} look="primary large" icon="printer" onClick=${() => print()}>${t("web.print")}<//>
    </section>
    ${printable && html`<${Sheets} sheets=${printable({ options, players, facts })} />`}
    ${withRules && html`<${PrintedRules} info=${info} rules=${rules} />`}
  <//>`;
}

/** @param {{id: string, url: URL}} props */
export default function PrintPage({ id: game, url }) {
  const { value, error } = useLoaded(async () => {
    const { info, players, options } = await tableAt(game, url);
    const [rules, printable] = await Promise.all([
      loadRules(game, players, options),
      info.printable ? loadPrintable(game) : undefined,
      loadPrintedWords(),
    ]);
    return { info, rules, printable };
  }, []);
  const usual = useStore(usualPaper);
  const paper = PAPERS.find((paper) => paper === url.searchParams.get("paper")) ?? usual;
  if (!value) return html`<${Waiting} error=${error} />`;
  return html`<${Printout} ...${value} firstPaper=${paper} />`;
}
