import { SeatNames } from "../../kit/avatar.js";
import {
  announce,
  html,
  sayAll,
  toast,
  useEffect,
  useLayoutEffect,
  useState,
  useStore,
} from "../../kit/index.js";
import { FollowClub, memberships } from "../club/membership.js";
import { loadClient } from "../games.js";
import { useLoaded } from "../hooks.js";
import { Waiting } from "../page.js";
import { navigate } from "../router.js";
import { keepToken, tokensFor } from "../tokens.js";
import { isNotice, isTalk } from "./events.js";
import { CrowdedTable } from "./join.js";
import { Lobby } from "./lobby.js";
import { useUnmuted } from "./muting.js";
import { Play } from "./play.js";
import { Session, namesIn } from "./session.js";

/** @param {{id: string, url: URL}} props */
export default function TablePage({ id, url }) {
  const [session] = useState(() => new Session(id));
  const scene = useStore(session.scene);
  const failure = useStore(session.failure);
  const game = scene?.table.game;
  const { value: client, error } = useLoaded(async () => game && loadClient(game), [game]);

  useLayoutEffect(() => {
    const token = new URLSearchParams(url.hash.slice(1)).get("token");
    if (!token) return;
    keepToken(id, token);
    // What stays in the address bar must be safe to share.
    navigate(url.pathname, { replace: true });
  }, [url]);
  useLayoutEffect(() => session.start(), []);
  const heard = useUnmuted(id, scene?.fresh ?? []);
  useEffect(() => {
    const talk = heard.filter(isTalk);
    const news = heard.filter((event) => isNotice(event) && !isTalk(event));
    if (talk.length) announce(sayAll(talk));
    if (scene && news.length) toast(sayAll(news, namesIn(scene.sights[0])));
  }, [scene?.fresh]);

  if (failure?.reason.key === "server.limit.sockets" && !tokensFor(id).length) {
    return html`<${CrowdedTable} id=${id} />`;
  }
  if (failure || !scene) return html`<${Waiting} error=${failure} />`;
  const page =
    scene.table.status === "lobby"
      ? html`<${Lobby} session=${session} scene=${scene} />`
      : client
        ? html`<${Play}
            key=${scene.table.number}
            session=${session}
            scene=${scene}
            client=${client}
          />`
        : html`<${Waiting} error=${error} />`;
  const { club } = scene.table;
  return html`<${SeatNames} names=${namesIn(scene.sights[0])}>${page}<//>
    ${club && club in memberships.value && html`<${FollowClub} club=${club} into=${session.club} />`}`;
}
