/** Steps through a game on its own board, with every secret open. */
import {
  Avatar,
  Dialog,
  Icon,
  html,
  isShortcut,
  readingTime,
  say,
  sayAll,
  t,
  useEffect,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
} from "../../kit/index.js";
import { SeatNames } from "../../kit/avatar.js";
import { BoardArea } from "../board-area.js";
import { Button, Fold, IconButton, Select } from "../controls.js";
import { useLoaded, useTitle, useWide } from "../hooks.js";
import { useArrival } from "../page.js";
import { Preferences } from "../preferences.js";
import { navigate, showAddress, shownAddress } from "../router.js";
import { RulesDialog } from "../rules.js";
import { studyAddress } from "../study/line.js";
import { NextGameStrip } from "../table/next-game.js";
import { Chart } from "./chart.js";
import { ReviewPanel } from "./review.js";
import { addressAt, boardAt, stopsOf } from "./stops.js";
import { Advice, Reasons } from "./turning-point.js";

/** @import { GameClient } from "../../game.js" */
/** @import { Review } from "../server.js" */
/** @import { Replay } from "./frames.js" */

/** How long a replay that is playing stays at a turning point. */
const TURNING_POINT_MS = 6000;

/** @param {number} step */
function placeQuery(step) {
  const query = shownAddress().searchParams;
  query.set("step", `${step}`);
  return query;
}

/**
 * The board is first drawn from the seat of the player called `viewer`, if there is one. With
 * `firstStep`, the replay opens at that step's turning point.
 * @param {{replay: Replay, client: GameClient, viewer: string, back: string, record?: string,
 *   table?: string, firstStep?: number, getReview: () => Promise<Review>}} props
 */
export function Viewer({ replay, client, viewer, back, record, table, firstStep, getReview }) {
  const { game, frames } = replay;
  const wide = useWide();
  // Kept by the record's steps, since the stops are numbered anew when the review comes.
  const [{ frame, step, stepped }, setPlace] = useState(placeBefore(firstStep));
  const [chosenSeat, setChosenSeat] = useState(Math.max(0, replay.names.indexOf(viewer)));
  const [playing, setPlaying] = useState(false);
  const [open, setOpen] = useState(/** @type {"rules" | "analysis" | "why" | null} */ (null));
  const caption = useRef(/** @type {HTMLElement | null} */ (null));
  const close = () => setOpen(null);
  const { value: review, error } = useLoaded(getReview, []);
  const stops = useMemo(() => stopsOf(replay, review), [review]);
  const last = stops.length - 1;
  const pointAt = step ? stops.findIndex(({ point }) => point?.step === step) : -1;
  const at = pointAt >= 0 ? pointAt : stops.findIndex((stop) => stop.frame === frame);
  const { point } = stops[at];
  const board = useMemo(() => boardAt(replay, stops[at], stepped), [frame, point, stepped]);
  const { names } = board;
  const near = point?.seat ?? chosenSeat;
  const title = t("web.replay.of", { game: t(`${game}.title`) });
  useTitle(title);

  /** @param {number | undefined} step a move's number in the record */
  function placeBefore(step) {
    const frame = Math.max(
      0,
      frames.findIndex((before) => before.step + 1 === step),
    );
    return { frame, step, stepped: false };
  }
  /** @param {number} to */
  function goTo(to) {
    const { frame, point } = stops[Math.max(0, Math.min(last, to))];
    // The caption's button may go, and the focus must not fall to the page.
    if (caption.current?.contains(document.activeElement)) caption.current.focus();
    setPlace({ frame, step: point?.step, stepped: to === at + 1 && to <= last });
  }
  /** @param {number} to */
  function seek(to) {
    setPlaying(false);
    goTo(to);
    close();
  }
  /** @param {number} frame */
  const seekFrame = (frame) =>
    seek(frame < frames.length ? stops.findIndex((stop) => stop.frame === frame) : last);
  /** @type {(step: number, seat: number) => void} */
  function show(step, seat) {
    setChosenSeat(seat);
    seek(stops.findIndex(({ point }) => point?.step === step));
  }
  /** @param {number} seat */
  function watchFrom(seat) {
    setChosenSeat(seat);
    if (point) seekFrame(frame);
  }
  function explainPoint() {
    setPlaying(false);
    setOpen("why");
  }
  function togglePlaying() {
    if (at === last) seek(0);
    setPlaying(!playing);
  }
  useEffect(() => {
    if (!playing) return;
    if (at === last) return setPlaying(false);
    const ms = point ? TURNING_POINT_MS : Math.min(4500, 600 + 450 * frames[frame].events.length);
    const timer = setTimeout(() => goTo(at + 1), readingTime(ms));
    return () => clearTimeout(timer);
  }, [playing, at, stops]);
  useLayoutEffect(() => {
    /** @param {KeyboardEvent} event */
    function shortcut(event) {
      const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: last }[event.key];
      if (to !== undefined && isShortcut(event)) seek(to);
    }
    addEventListener("keydown", shortcut);
    return () => removeEventListener("keydown", shortcut);
  }, [at, stops]);

  function study() {
    // So that coming back finds this place.
    if (table) showAddress(`${shownAddress().pathname}?${placeQuery(frames[frame].step + 1)}`);
    if (client.dice)
      navigate(point?.study ? studyAddress(point.study) : addressAt(replay, frame, client.dice));
  }

  const place = t("web.replay.place", { at: frame, last: frames.length - 1 });
  const analysis = html`<div class="stack analysis">
    <${Chart} replay=${replay} at=${frame} onSeek=${seekFrame} />
    ${record && html`<${Button} icon="download" href=${record} download="${game}.json">${t("web.record.download")}<//>`}
    <${ReviewPanel} review=${review} error=${error} names=${names} onShow=${show} />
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
          onChange=${watchFrom}
        />
        <${Avatar} seat=${near} name=${names[near]} /><${Icon} name="next" />
      </div>
      ${!wide && html`<${IconButton} icon="chart" label=${t("web.analysis")} onClick=${() => setOpen("analysis")} />`}
      <${IconButton} icon="book" label=${t("web.rules")} onClick=${() => setOpen("rules")} />
    </header>
    <main ref=${useArrival()} class="stage" tabindex="-1">
      ${table && html`<${NextGameStrip} table=${table} />`}
      <${BoardArea}><${client.Board} key=${near} ...${board} near=${near} /><//>
      <div
        ref=${caption}
        class="caption ${point ? "turning" : ""}"
        role="log"
        aria-label=${t("web.log")}
        tabindex="0"
      >
        ${
          point
            ? html`<${Advice} point=${point} names=${names} seat=${point.seat} />
                <p>${say(point.played, names)}</p>
                <${Button} onClick=${explainPoint}>${t("web.review.why")}<//>`
            : html`<p key=${frame}>${sayAll(frames[frame].events, names)}</p>`
        }
      </div>
      <div class="transport">
        <${IconButton}
          icon=${playing ? "pause" : "play"}
          label=${t(playing ? "web.replay.stop" : "web.replay.play")}
          onClick=${togglePlaying}
        />
        ${replay.rounds.length > 0 && html`<${IconButton} icon="search" label=${t("study.open")} onClick=${study} />`}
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
          ${stops.map(({ point }, stop) => point && html`<i class="mark seat-${point.seat}" style=${{ "--at": stop / last }}></i>`)}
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
      open === "why" &&
      point &&
      html`<${Dialog} title=${t("practice.own")} onClose=${close}>
        <div class="stack">
          <${Advice} point=${point} names=${names} seat=${point.seat} />
          <${Reasons} point=${point} names=${names} />
        </div>
      <//>`
    }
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
