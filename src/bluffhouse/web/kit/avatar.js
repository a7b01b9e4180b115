import { classes, html } from "./html.js";
import { Icon } from "./icons.js";
import { t } from "./words.js";

/** @param {string} name */
function initial(name) {
  const [first] = Intl.Segmenter ? new Intl.Segmenter().segment(name) : [];
  return (first?.segment ?? [...name][0] ?? "").toUpperCase();
}

/**
 * A seat's counter: its colour and initial, badged if a bot plays it or its player is away. Size
 * it with `--avatar`. Without `player`, it is a seat that is not a player's.
 * @param {{seat: number, name: string, player?: import("../game.js").Player}} props
 */
export function Avatar({ seat, name, player }) {
  const badge = player?.bot ? "bot" : player && !player.online ? "away" : null;
  return html`<span class=${classes("avatar", `seat-${seat % 6}`, badge)}>
    <span aria-hidden="true" data-initial=${initial(name)}></span>
    ${
      badge &&
      html`<span class="avatar-badge" role="img" aria-label=${t(`web.seat.${badge}`)}>
        <${Icon} name=${badge} />
      </span>`
    }
  </span>`;
}
