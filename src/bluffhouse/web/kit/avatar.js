import { useContext, useMemo } from "../vendor/hooks.js";
import { createContext } from "../vendor/preact.js";
import { classes, html } from "./html.js";
import { Icon } from "./icons.js";
import { initialsOf } from "./initials.js";
import { t } from "./words.js";

const Initials = createContext(/** @type {Map<string, string>} */ (new Map()));

/**
 * Gives the avatars inside it initials that tell these names apart.
 * @param {{names: string[], children?: import("preact").ComponentChildren}} props
 */
export function SeatNames({ names, children }) {
  const byName = useMemo(
    () => new Map(initialsOf(names).map((initial, seat) => [names[seat], initial])),
    [names.join("\n")],
  );
  return html`<${Initials.Provider} value=${byName}>${children}<//>`;
}

/**
 * A seat's counter: its colour and initial, badged if a bot plays it or its player is away. Size
 * it with `--avatar`. Without `player`, it is a seat that is not a player's.
 * @param {{seat: number, name: string, player?: import("../game.js").Player}} props
 */
export function Avatar({ seat, name, player }) {
  const badge = player?.bot ? "bot" : player && !player.online ? "away" : null;
  const initial = useContext(Initials).get(name) ?? initialsOf([name])[0];
  return html`<span class=${classes("avatar", `seat-${seat}`, badge)}>
    <span
      class=${classes(/^\p{L}[\p{L}\p{N}]$/u.test(initial) && "two-letters")}
      aria-hidden="true"
      data-initial=${initial}
    ></span>
    ${
      badge &&
      html`<span class="avatar-badge" role="img" aria-label=${t(`web.seat.${badge}`)}>
        <${Icon} name=${badge} />
      </span>`
    }
  </span>`;
}
