/** The rules at a table, in a dialog. */
import { Dialog, html, t } from "../kit/index.js";
import { gameInfo } from "./api.js";
import { Button, Fold, Problem } from "./controls.js";
import { useLoaded } from "./hooks.js";
import { OptionList } from "./option-list.js";
import { printLink } from "./rules/links.js";
import { RulesText, loadRules, rulesTitle } from "./rules/text.js";

/** @param {{game: string, players: number, options: import("../game.js").Options, onClose: () => void}} props */
export function RulesDialog({ game, players, options, onClose }) {
  const { value, error } = useLoaded(
    () => Promise.all([gameInfo(game), loadRules(game, players, options)]),
    [game, players, JSON.stringify(options)],
  );
  const [info, rules] = value ?? [];
  const print = info && printLink(info, players, options);
  return html`<${Dialog} wide title=${rulesTitle(game)} onClose=${onClose}>
    <${Fold} title=${t("web.rules.options")}>
      <${OptionList} game=${game} players=${players} options=${options} />
    <//>
    <${Problem} error=${error} />
    ${rules && html`<${RulesText} rules=${rules} heading="h3" />`}
    ${print && html`<${Button} icon="printer" href=${print.href} target="_blank">${print.label}<//>`}
  <//>`;
}
