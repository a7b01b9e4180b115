/** Bar dice: the shared dice table, under neon lights. */
import { html } from "../../../web/kit/index.js";
import { BidPanel, PANEL_HEIGHT } from "../../dice/web/bid-panel.js";
import { clientOf } from "../../dice/web/client.js";
import { Doubling } from "./doubling.js";
import { edition } from "./edition.js";

/** @param {import("../../dice/web/types.js").MiddleProps} props */
const Middle = (props) =>
  props.props.view.stake > 1
    ? html`<${Doubling} ...${props} />`
    : html`<${BidPanel} ...${props} />`;

export default clientOf({
  edition,
  Middle,
  middleHeight: PANEL_HEIGHT,
  guided: { players: 3, options: { lives: 2 } },
  lessons: ({ view }, tip) => ({
    urgent: [
      view.counts.length === 1 && tip("pure-bid", ".ld-banner"),
      view.straights.length > 0 && tip("straight"),
    ],
    later: [
      view.wild !== null && tip("zhai", ".ld-switch"),
      tip("full-cup", ".ld-hand"),
      tip("counts", ".ld-counts"),
    ],
    lifted: [!!view.showdown?.tallies.some(({ bonus }) => bonus) && tip("full-cup", ".full-cup")],
  }),
});
