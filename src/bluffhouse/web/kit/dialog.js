import { useId, useLayoutEffect, useRef } from "../vendor/hooks.js";
import { classes, html } from "./html.js";
import { Icon } from "./icons.js";
import { shieldTap } from "./taps.js";
import { Toast } from "./toast.js";
import { t } from "./words.js";

/**
 * A modal dialog, open for as long as it is drawn: a sheet on a phone, a card on a wide screen.
 * @param {{title: string, onClose: () => void, wide?: boolean,
 *   children?: import("preact").ComponentChildren}} props
 */
export function Dialog({ title, onClose, wide, children }) {
  const dialog = useRef(/** @type {HTMLDialogElement | null} */ (null));
  const pressedOutside = useRef(false);
  const titleId = useId();

  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    shieldTap();
    return () => {
      // Closing, unlike removing, hands the focus back to whatever opened the dialog.
      element?.close();
      shieldTap();
    };
  }, []);

  return html`<dialog
    ref=${dialog}
    class=${classes("dialog", wide && "wide")}
    aria-labelledby=${titleId}
    onClose=${() => dialog.current && onClose()}
    onPointerDown=${(/** @type {Event} */ event) => {
      pressedOutside.current = event.target === dialog.current;
    }}
    onClick=${() => {
      if (pressedOutside.current) onClose();
      pressedOutside.current = false;
    }}
  >
    <div class="dialog-head">
      <h2 id=${titleId} tabindex="-1" autofocus>${title}</h2>
      <button type="button" class="icon-button" aria-label=${t("web.close")} onClick=${onClose}>
        <${Icon} name="close" />
      </button>
    </div>
    <div class="dialog-body" tabindex="0">${children}</div>
    <${Toast} />
  </dialog>`;
}
