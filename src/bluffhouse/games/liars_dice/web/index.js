/** Liar's Dice: the shared dice table, with a track in its middle. */
import { clientOf } from "../../dice/web/client.js";
import { edition } from "./edition.js";
import { Track } from "./track.js";

export default clientOf({
  edition,
  Middle: Track,
  middleHeight: { short: 96, full: 184 },
  guided: { players: 3, options: { dice: 4 } },
  lessons: ({ view }, tip) => ({
    urgent: [view.counts.length === 1 && tip("star-bid", ".ld-standing")],
    later: [tip("track", ".ld-track")],
    lifted: [view.showdown?.verdict === "exact" && tip("exact", ".ld-compare")],
  }),
});
