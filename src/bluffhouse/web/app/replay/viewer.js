/** Steps through a game on its own board, with every secret open. */
import {
  Avatar,
  Dialog,
  Icon,
  html,
  isShortcut,
  readingTime,
  sayAll,
  t,
  useEffect,
  useLayoutEffect,
  useMemo,
  useState,
} from "../../kit/index.js";
import { SeatNames } from "../../kit/avatar.js";
import { BoardArea } from "../board-area.js";
import { Button, Fold, IconButton, Select } from "../controls.js";
import { useLoaded, useTitle, useWide } from "../hooks.js";
import { useArrival } from "../page.js";
import { Preferences } from "../preferences.js";
import { RulesDialog } from "../rules.js";
import { NextGameStrip } from "../table/next-game.js";
import { allNames } from "../table/session.js";
import { Chart } from "./chart.js";
import { TurningPointWords, ReviewPanel, turningPointsOf } from "./review.js";

/** @import { BoardProps, GameClient } from "../../game.js" */
/** @import { Review } from "../server.js" */
/** @import { Replay } from "./frames.js" */

/** @type {(replay: Replay, at: number, stepped: boolean) => BoardProps} */
function boardAt({ names, options, frames, finished }, at, stepped) {
  const { view, waiting, events } = frames[at];
  return {
    view,
    options,
    seat: null,
    players: names.map((name) => ({ name, bot: null, person: true, online: true })),
    names,
    waiting,
    legal: [],
    turn: `replay:${at}`,
    finished: finished && at === frames.length - 1,
    replay: true,
    events: frames.slice(0, at + 1).flatMap((frame) => frame.events),
    fresh: stepped ? events : [],
    concealed: false,
    coach: null,
    hint: null,
    pending: null,
    play: async () => false,
    ready() {},
    stage: null,
    setStage() {},
  };
}

/**
 * The board is first drawn from the seat of the player called `viewer`, if there is one.
 * @param {{replay: Replay, client: GameClient, viewer: string, back: string, record?: string,
 *   table?: string, getReview: () => Promise<Review>}} props
 */
export function Viewer({ replay, client, viewer, back, record, table, getReview }) {
  const { game, frames } = replay;
  const last = frames.length - 1;
  const wide = useWide();
  const [{ at, stepped }, setPlace] = useState({ at: 0, stepped: false });
  const [near, setNear] = useState(Math.max(0, replay.names.indexOf(viewer)));
  const [playing, setPlaying] = useState(false);
  const [open, setOpen] = useState(/** @type {"rules" | "analysis" | null} */ (null));
  const close = () => setOpen(null);
  const { value: review, error } = useLoaded(getReview, []);
  const points = useMemo(() => turningPointsOf(replay, review), [review]);
  const board = useMemo(() => boardAt(replay, at, stepped), [at, stepped]);
  const names = allNames(replay.names, board.view);
  const point = points.find(({ frame }) => frame === at);
  const title = t("web.replay.of", { game: t(`${game}.title`) });
  useTitle(title);

  /** @param {number} to */
  function seek(to) {
    setPlaying(false);
    setPlace({ at: Math.max(0, Math.min(last, to)), stepped: to === at + 1 && to <= last });
    close();
  }
  /** @param {import("./review.js").PlacedPoint} point */
  function show({ seat, frame }) {
    setNear(seat);
    seek(frame);
  }
  function togglePlaying() {
    if (at === last) seek(0);
    setPlaying(!playing);
  }
  useEffect(() => {
    if (!playing) return;
    if (at === last) return setPlaying(false);
    const pause = readingTime(Math.min(4500, 600 + 450 * frames[at].events.length));
    const timer = setTimeout(() => setPlace({ at: at + 1, stepped: true }), pause);
    return () => clearTimeout(timer);
  }, [playing, at]);
  useLayoutEffect(() => {
    /** @param {KeyboardEvent} event */
    function shortcut(event) {
      const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: last }[event.key];
      if (to !== undefined && isShortcut(event)) seek(to);
    }
    addEventListener("keydown", shortcut);
    return () => removeEventListener("keydown", shortcut);
  }, [at]);

  const place = t("web.replay.place", { at, last });
  const analysis = html`<div class="stack analysis">
    <${Chart} replay=${replay} at=${at} onSeek=${seek} />
    ${record && html`<${Button} icon="download" href=${record} download="${game}.json">${t("web.record.download")}<//>`}
    <${ReviewPanel}
      review=${review}
      error=${error}
      points=${points}
      names=${names}
      onShow=${show}
    />
    <${Fold} title=${t("web.settings")}><${Preferences} /><//>
  </div>`;

  const page = html`<div class="table-page replay">
    <header class="bar">
      <a class="icon-button" href=${back} aria-label=${t("web.back")}><${Icon} name="back" /></a>
      <h1 class="status">${title}</h1>
      <div class="seat-picker" title=${t("web.replay.seat")}>
        <${Select}
          look="bare"
          label=${t("web.replay.seat")}
          value=${near}
          choices=${replay.names.map((name, seat) => [seat, name])}
          onChange=${(seat) => setNear(seat)}
        />
        <${Avatar} seat=${near} name=${names[near]} /><${Icon} name="next" />
      </div>
      ${!wide && html`<${IconButton} icon="chart" label=${t("web.analysis")} onClick=${() => setOpen("analysis")} />`}
      <${IconButton} icon="book" label=${t("web.rules")} onClick=${() => setOpen("rules")} />
    </header>
    <main ref=${useArrival()} class="stage" tabindex="-1">
      ${table && html`<${NextGameStrip} table=${table} />`}
      <${BoardArea}><${client.Board} key=${near} ...${board} names=${names} near=${near} /><//>
      <div
        class="caption ${point ? "turning" : ""}"
        role="log"
        aria-label=${t("web.log")}
        tabindex="0"
      >
        ${
          point
            ? html`<${TurningPointWords} point=${point} names=${names} />`
            : html`<p key=${at}>${sayAll(frames[at].events, names)}</p>`
        }
      </div>
      <div class="transport">
        <${IconButton}
          icon=${playing ? "pause" : "play"}
          label=${t(playing ? "web.replay.stop" : "web.replay.play")}
          onClick=${togglePlaying}
        />
        <div class="scrubber">
          <input
            type="range"
            min="0"
            max=${last}
            value=${at}
            aria-label=${t("web.replay.move")}
            aria-valuetext=${place}
            onInput=${(/** @type {import("../controls.js").FieldEvent} */ event) => seek(event.currentTarget.valueAsNumber)}
          />
          ${points.map(({ seat, frame }) => html`<i class="mark seat-${seat}" style=${{ "--at": frame / last }}></i>`)}
          <small aria-hidden="true">${place}</small>
        </div>
        <${IconButton}
          icon="back"
          label=${t("web.replay.previous")}
          off=${at === 0}
          onClick=${() => seek(at - 1)}
        />
        <${IconButton}
          icon="next"
          label=${t("web.replay.next")}
          off=${at === last}
          onClick=${() => seek(at + 1)}
        />
      </div>
    </main>
    ${
      wide &&
      html`<aside class="side" tabindex="0">
        <h2 class="sr-only">${t("web.analysis")}</h2>
        ${analysis}
      </aside>`
    }
    ${open === "analysis" && html`<${Dialog} title=${t("web.analysis")} onClose=${close}>${analysis}<//>`}
    ${
      open === "rules" &&
      html`<${RulesDialog}
        game=${game}
        players=${replay.names.length}
        options=${replay.options}
        onClose=${close}
      />`
    }
  </div>`;
  return html`<${SeatNames} names=${names}>${page}<//>`;
}
