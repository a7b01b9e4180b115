/** Tells a player who is watching a replay that their table has moved on. */
import { html, t, useLayoutEffect, useState, useStore } from "../../kit/index.js";
import { FollowClub, memberships } from "../club/membership.js";
import { Button } from "../controls.js";
import { tokensFor } from "../tokens.js";
import { isToMove } from "./cover.js";
import { Session } from "./session.js";
import { useTurnSignal } from "./signals.js";
import { Strip } from "./strip.js";

/** Its connection also keeps the player present at the table. @param {{table: string}} props */
export function NextGameStrip({ table }) {
  const [session] = useState(() => new Session(table));
  const inClubs = Object.keys(memberships.value).length > 0;
  useLayoutEffect(() => (tokensFor(table).length || inClubs ? session.start() : undefined), []);
  const scene = useStore(session.scene);
  const status = scene?.seated.length ? scene.table.status : "finished";
  const mover = scene?.seated.findIndex(isToMove) ?? -1;
  useTurnSignal(mover < 0 ? null : mover, "", t("web.your-move"));
  const club = scene?.table.club;
  if (status === "finished") return club ? html`<${FollowClub} club=${club} />` : null;
  const words = t(`web.next.${mover < 0 ? status : "your-move"}`);
  return html`<${Strip} icon="again" look="tip" text=${words}>
    <${Button} look="primary" href="/t/${table}">${t("web.next.go")}<//>
  <//>`;
}
