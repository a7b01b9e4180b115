/** A game under way or just over: the board, and the slim frame round it. */
import {
  Dialog,
  classes,
  html,
  readingTime,
  say,
  sound,
  t,
  useChoice,
  useEffect,
  useMemo,
  useState,
} from "../../kit/index.js";
import { shieldTap } from "../../kit/taps.js";
import { BoardArea } from "../board-area.js";
import { Button, IconButton } from "../controls.js";
import { useTitle, useWide } from "../hooks.js";
import { useArrival } from "../page.js";
import { RulesDialog } from "../rules.js";
import { Countdown } from "./clock.js";
import { CoverBar, isToMove, turnOf, useCover } from "./cover.js";
import { TipStrip, useForcedMove, useTip } from "./help.js";
import { Log } from "./log.js";
import { Menu } from "./menu.js";
import { Bubbles, ReactionButtons } from "./reactions.js";
import { ResultDialog, outcomeOf } from "./result.js";
import { isPublic, namesIn, seatOf } from "./session.js";
import { isNotice, useNarration, useTurnSignal } from "./signals.js";
import { PlayStrips, SeatStrips, Strip } from "./strips.js";
import { useSuspense } from "./suspense.js";

/** @import { BoardProps, GameClient, Hint, Player } from "../../game.js" */
/** @import { Scene, TableProps } from "./session.js" */
/** @typedef {ReturnType<typeof useCover>} Cover */

/** @type {(scene: Scene, cover: Cover, hint: Hint | null) => BoardProps} */
function useBoardProps({ table, fresh }, { sight, concealed, covered, show }, hint) {
  const { position, connection } = sight;
  const [stage, setStage] = useState(/** @type {string | null} */ (null));
  return {
    view: position.view,
    options: table.options,
    seat: table.seats[seatOf(sight) ?? -1]?.next_round ? null : seatOf(sight),
    players: /** @type {Player[]} */ (table.seats),
    names: namesIn(sight),
    waiting: position.waiting,
    legal: covered || table.paused ? [] : position.legal,
    turn: turnOf(sight),
    finished: position.finished,
    replay: false,
    events: useMemo(
      () => sight.events.filter((event) => !isNotice(event) && (!concealed || isPublic(event))),
      [sight.events, concealed],
    ),
    fresh: useMemo(() => fresh.filter((event) => !isNotice(event)), [fresh]),
    concealed,
    coach: (table.coach && !concealed && position.coach) || null,
    hint: concealed ? null : hint,
    pending: connection.unsettled.get(position.turn)?.move ?? null,
    async play(move) {
      shieldTap();
      const accepted = await connection.play(position.turn, move);
      if (accepted) show(null);
      return accepted;
    },
    ready: shieldTap,
    stage,
    setStage,
  };
}

/**
 * What the top bar says, and whether it is a call to act.
 * @type {(scene: Scene, cover: Cover, client: GameClient, board: BoardProps) => {words: string, mine?: true}}
 */
function statusOf({ table, live }, { sight, shared, covered }, client, board) {
  const { names, waiting, pending } = board;
  const outcome = outcomeOf(table);
  if (!live) return { words: t(pending ? "web.reconnecting.move" : "web.reconnecting") };
  if (outcome) return { words: t("web.winner", { name: outcome.names[outcome.winner] }) };
  if (table.paused) return { words: t("web.paused") };
  if (!isToMove(sight)) return { words: t("web.waiting", { seats: waiting }, names) };
  const prompt = (!covered && client.prompt?.(board)) || t("web.your-move");
  return {
    words: shared ? t("web.named-prompt", { name: sight.table.you?.name, prompt }) : prompt,
    mine: true,
  };
}

/** @param {TableProps & {client: GameClient}} props */
export function Play({ session, scene, client }) {
  const { table } = scene;
  const playing = table.status === "playing";
  const wide = useWide();
  const [open, setOpen] = useState(
    /** @type {"menu" | "rules" | "talk" | "result" | null} */ (playing ? null : "result"),
  );
  const close = () => setOpen(null);

  const cover = useCover(scene, client);
  const { sight } = cover;
  const [hint, setHint] = useChoice(turnOf(sight), /** @type {Hint | null} */ (null));
  const board = useBoardProps(scene, cover, hint);
  const suspense = useSuspense(client, board);
  const over = !playing && !suspense.on;
  /** @type {ReturnType<typeof statusOf>} */
  const status = suspense.on ? { words: t("web.suspense") } : statusOf(scene, cover, client, board);
  const guiding = table.guided && playing && board.seat !== null && !cover.covered;
  const tips = guiding ? client.tips(board) : [];
  const { tip, dismiss } = useTip(table.id, tips);
  const forced = useForcedMove(client, board, suspense.on || !isToMove(sight));
  // Playing on under a tip counts as reading it, so that the next one gets its turn.
  const playedOn = () => board.hint || dismiss();
  /** @type {Pick<BoardProps, "play" | "ready">} */
  const actions = {
    async play(move) {
      const accepted = await board.play(move);
      if (accepted) playedOn();
      return accepted;
    },
    ready() {
      board.ready();
      suspense.end();
      playedOn();
    },
  };

  useTitle(status.mine ? `● ${t("web.your-move")}` : t(`${table.game}.title`));
  useNarration(board.fresh, board.names, suspense);
  useTurnSignal(status.mine && !forced ? board.seat : null, board.turn, status.words);
  useEffect(() => {
    if (!over || open === "result") return;
    const won = scene.seated.some((sight) => seatOf(sight) === outcomeOf(table)?.winner);
    const timer = setTimeout(() => {
      if (won) sound("win");
      setOpen((open) => open ?? "result");
    }, readingTime(client.finale));
    return () => clearTimeout(timer);
  }, [over]);

  async function askForHint() {
    const answer = await session.act("POST", "/hint", undefined, sight);
    if (answer?.turn !== sight.position.turn) return;
    setHint(answer);
  }
  /** @param {string} reaction */
  function react(reaction) {
    sight.connection.react(reaction);
    close();
  }

  const parts = { session, scene };
  const talk = html`
    <${Log}
      events=${suspense.told(cover.concealed ? sight.events.filter(isPublic) : sight.events)}
      names=${board.names}
    />
    ${board.seat !== null && html`<${ReactionButtons} onReact=${react} />`}
  `;
  return html`<div class="table-page">
    <header class=${classes("bar", status.mine && "mine", !scene.live && "alarm")}>
      <${IconButton} icon="menu" label=${t("web.menu")} onClick=${() => setOpen("menu")} />
      <h1 class="sr-only">${t(`${table.game}.title`)}</h1>
      <p class="status" role=${scene.live ? undefined : "alert"}>${status.words}</p>
      ${sight.deadline !== null && scene.live && html`<${Countdown} deadline=${sight.deadline} />`}
      ${
        table.coach &&
        board.legal.length > 0 &&
        !cover.concealed &&
        html`<${IconButton} icon="bulb" label=${t("web.hint")} onClick=${askForHint} />`
      }
      ${over && html`<${Button} look="primary" onClick=${() => setOpen("result")}>${t("web.result")}<//>`}
      ${!wide && html`<${IconButton} icon="talk" label=${t("web.talk")} onClick=${() => setOpen("talk")} />`}
      <${IconButton} icon="book" label=${t("web.rules")} onClick=${() => setOpen("rules")} />
    </header>
    <main ref=${useArrival()} class="stage" tabindex="-1">
      <${SeatStrips} ...${parts} />
      ${!suspense.on && html`<${PlayStrips} ...${parts} />`}
      ${
        board.hint
          ? html`<${Strip} icon="bulb" look="tip" text=${say(board.hint.why, board.names)}>
              <${IconButton} icon="close" label=${t("web.close")} onClick=${() => setHint(null)} />
            <//>`
          : tip && html`<${TipStrip} tip=${tip} due=${tips} dismiss=${dismiss} />`
      }
      <${BoardArea} turn=${board.turn} busy=${board.pending !== null}>
        <${client.Board} ...${board} ...${actions} />
      <//>
      ${cover.shared && playing && html`<${CoverBar} seated=${scene.seated} cover=${cover} />`}
      <${Bubbles} session=${session} names=${board.names} />
    </main>
    ${
      wide &&
      html`<aside class="side talk">
        <h2>${t("web.log")}</h2>
        ${talk}
      </aside>`
    }
    ${open === "menu" && html`<${Menu} ...${parts} onClose=${close} />`}
    ${open === "talk" && html`<${Dialog} title=${t("web.talk")} onClose=${close}><div class="talk">${talk}</div><//>`}
    ${
      open === "rules" &&
      html`<${RulesDialog}
        game=${table.game}
        players=${table.players}
        options=${table.options}
        onClose=${close}
      />`
    }
    ${open === "result" && html`<${ResultDialog} ...${parts} client=${client} board=${board} onClose=${close} />`}
  </div>`;
}
