/** Dudo: the shared dice table, on a woven cloth. */
import { BidPanel, PANEL_HEIGHT } from "../../dice/web/bid-panel.js";
import { clientOf } from "../../dice/web/client.js";
import { edition } from "./edition.js";

export default clientOf({
  edition,
  Middle: BidPanel,
  middleHeight: PANEL_HEIGHT,
  guided: { players: 3, options: { dice: 3 } },
  lessons: ({ view }, tip) => ({
    urgent: [
      view.mode === "palifico" && tip("palifico", ".ld-banner"),
      view.mode === "ordinary" && view.counts.length === 1 && tip("ace-bid", ".ld-standing"),
    ],
    later: [
      view.mode === "ordinary" && view.counts.length !== 1 && tip("aces", ".ld-face:last-child"),
      tip("counts", ".ld-counts"),
    ],
  }),
});
