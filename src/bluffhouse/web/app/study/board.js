/** A position on its game's own board, where the player taps in everybody's moves. */
import { SeatNames } from "../../kit/avatar.js";
import { Dialog, Icon, html, isShortcut, say, t, toast } from "../../kit/index.js";
import { useChoice, useLayoutEffect, useRef, useState } from "../../kit/index.js";
import { settings } from "../../kit/settings.js";
import { shieldTap } from "../../kit/taps.js";
import { Refusal, complain } from "../api.js";
import { BoardArea, stillBoard } from "../board-area.js";
import { Button, IconButton } from "../controls.js";
import { CopyField } from "../copy-field.js";
import { createTable } from "../create-table.js";
import { useTitle, useWide } from "../hooks.js";
import { useArrival } from "../page.js";
import { goBack } from "../router.js";
import { Brief, Details } from "./answer.js";
import { CupField } from "./cup-field.js";
import { addressOf, after, positionOf, spelt, withCup } from "./line.js";

/** @import { DiceSet } from "../../game.js" */
/** @import { Line } from "./line.js" */
/** @import { Shown } from "./study.js" */

/**
 * Asks for `size` dice, or with `some` for up to so many.
 * @param {{title: string, dice: DiceSet, size: number, some?: boolean,
 *   onDone: (cup: string) => void, onClose: () => void}} props
 */
function DiceDialog({ title, dice, size, some, onDone, onClose }) {
  const [cup, setCup] = useState("");
  /** @param {string} cup */
  function change(cup) {
    setCup(cup);
    if (!some && cup.length === size) onDone(cup);
  }
  return html`<${Dialog} title=${title} onClose=${onClose}>
    <div class="stack bare">
      <${CupField} label=${title} dice=${dice} size=${size} value=${cup} onChange=${change} />
      ${some && html`<${Button} look="primary" aria-disabled=${!cup} onClick=${() => cup && onDone(cup)}>${t("study.reveal.done")}<//>`}
    </div>
  <//>`;
}

/** @param {Shown & {show: (line: Line) => Promise<void>, onEdit: () => void}} props */
export function StudyTable({ line, studied, client, show, onEdit }) {
  const { seat, at, moves } = line;
  const { on_turn, hidden, facts } = studied;
  const dice = /** @type {DiceSet} */ (client.dice);
  const [address, mine, wide] = [addressOf(line), on_turn === seat, useWide()];
  const [open, setOpen] = useChoice(
    address,
    /** @type {"details" | "cup" | "reveal" | "link" | null} */ (facts ? null : "cup"),
  );
  const [marked, setMarked] = useChoice(address, /** @type {string | null} */ (null));
  const [pending, setPending] = useState(/** @type {string | null} */ (null));
  const busy = useRef(false);
  const close = () => setOpen(null);
  const names = line.scores.map((_, it) => t("study.player", { number: it + 1 }));
  useTitle(t("study.title"));

  /** One thing at a time, so that no answer comes out of order. @type {(task: () => Promise<void>, move?: string) => Promise<boolean>} */
  async function attempt(task, move = "") {
    if (busy.current) return false;
    busy.current = true;
    setPending(move);
    try {
      await task();
      return true;
    } catch (error) {
      const cause = error instanceof Refusal && error.reason.args?.cause;
      if (cause?.key) toast(say(cause, names));
      else complain(error);
      return false;
    } finally {
      busy.current = false;
      setPending(null);
    }
  }
  /** @type {(line: Line, move?: string) => Promise<boolean>} */
  async function go(line, move) {
    const shown = await attempt(() => show(line), move);
    if (shown) close();
    return shown;
  }
  /** @param {number} to */
  const stepTo = (to) => to >= 0 && to <= moves.length && go({ ...line, at: to });

  /**
   * Nothing follows a call that ends the round, so it opens the figures instead.
   * @type {(move: string, own?: boolean) => Promise<boolean>}
   */
  async function play(move, own = mine || !studied.legal_on_turn.includes(move)) {
    if (facts && studied.endings.includes(move) && studied.legal.includes(move)) {
      setMarked(own ? move : null);
      setOpen("details");
      if (!own && wide) toast(t("dice.position.ends"));
      return true;
    }
    shieldTap();
    return go(after(line, spelt(move, own && !mine ? seat : null)), move);
  }

  const playOn = () =>
    attempt(() => {
      const name = settings.name.value || t("web.default-name");
      return createTable({ name, position: positionOf(line) }, "/study/table");
    });

  useLayoutEffect(() => {
    /** @param {KeyboardEvent} event */
    function shortcut(event) {
      const to = { ArrowLeft: at - 1, ArrowRight: at + 1 }[event.key];
      const onBoard = event.target instanceof Element && event.target.closest(".board");
      if (to !== undefined && !onBoard && isShortcut(event)) stepTo(to);
    }
    addEventListener("keydown", shortcut);
    return () => removeEventListener("keydown", shortcut);
  }, [line]);

  const board = {
    ...stillBoard(studied.view, names),
    seat,
    waiting: [on_turn],
    legal: studied.legal,
    turn: address,
    coach: facts ?? null,
    puzzle: true,
    everySeat: true,
    pending: pending || null,
    play,
  };
  const details =
    facts &&
    html`<${Details}
      studied=${studied}
      names=${names}
      dice=${dice}
      marked=${marked}
      onTry=${play}
    />`;

  return html`<${SeatNames} names=${names}>
    <div class="table-page study">
      <header class="bar">
        <${IconButton} icon="close" label=${t("web.back")} onClick=${() => goBack("/practice")} />
        <h1 class="sr-only">${t("study.title")}</h1>
        <p class="status">${t(mine ? "study.own-turn" : "study.turn", { seat: on_turn }, names)}</p>
        ${!mine && studied.may_reveal && html`<${Button} onClick=${() => setOpen("reveal")}>${t("study.reveal")}<//>`}
        <${IconButton} icon="sliders" label=${t("study.edit")} onClick=${onEdit} />
        <${IconButton} icon="link" label=${t("study.link")} onClick=${() => setOpen("link")} />
      </header>
      <main ref=${useArrival()} class="stage" tabindex="-1">
        ${
          !(wide && facts) &&
          html`<button
            type="button"
            class="study-answer"
            aria-haspopup="dialog"
            aria-live="polite"
            onClick=${() => setOpen(facts ? "details" : "cup")}
          >
            ${facts ? html`<${Brief} studied=${studied} names=${names} />` : html`<strong>${t("study.cup.ask")}</strong>`}
            <${Icon} name="next" />
          </button>`
        }
        <${BoardArea} turn=${address} busy=${pending !== null}><${client.Board} ...${board} /><//>
        <div class="transport">
          <${IconButton}
            icon="back"
            label=${t("web.replay.previous")}
            off=${at === 0}
            onClick=${() => stepTo(at - 1)}
          />
          <${IconButton}
            icon="next"
            label=${t("web.replay.next")}
            off=${at === moves.length}
            onClick=${() => stepTo(at + 1)}
          />
          ${hidden[seat] > 0 && html`<${Button} onClick=${() => setOpen("cup")}>${t("study.cup.change")}<//>`}
          <${Button}
            icon="play"
            aria-label=${t("study.play-on.long")}
            onClick=${facts ? playOn : () => setOpen("cup")}
            >${t("study.play-on")}<//
          >
        </div>
      </main>
      ${
        wide &&
        details &&
        html`<aside class="side" tabindex="0">
          <h2 class="sr-only">${t("study.answer")}</h2>
          ${details}
        </aside>`
      }
      ${open === "details" && !wide && html`<${Dialog} title=${t("study.answer")} onClose=${close}>${details}<//>`}
      ${
        open === "cup" &&
        html`<${DiceDialog}
          title=${t("study.cup.ask")}
          dice=${dice}
          size=${hidden[seat]}
          onDone=${(cup) => go(withCup(line, cup))}
          onClose=${close}
        />`
      }
      ${
        open === "reveal" &&
        html`<${DiceDialog}
          some
          title=${t("study.reveal.ask", { seat: on_turn }, names)}
          dice=${dice}
          size=${hidden[on_turn]}
          onDone=${(shown) => go(after(line, `reveal ${shown}`))}
          onClose=${close}
        />`
      }
      ${
        open === "link" &&
        html`<${Dialog} title=${t("study.link")} onClose=${close}>
          <div class="stack">
            <p class="help">${t("study.link.help")}</p>
            <${CopyField} shareable text=${location.href} label=${t("study.link")} />
          </div>
        <//>`
      }
    </div>
  <//>`;
}
