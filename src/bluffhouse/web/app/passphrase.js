/** The passphrase that some servers ask for before making a table or a club. This browser remembers it. */
import { Dialog, html, remembered, t, useState } from "../kit/index.js";
import { toasted } from "../kit/notices.js";
import { render } from "../vendor/preact.js";
import { Refusal, ask } from "./api.js";
import { Form, TextField } from "./controls.js";
import { address } from "./router.js";

const known = remembered("passphrase", "");

/** @param {{onSubmit: (passphrase: string) => Promise<unknown>, onClose: () => void}} props */
function Prompt({ onSubmit, onClose }) {
  const [passphrase, setPassphrase] = useState("");
  return html`<${Dialog} title=${t("web.passphrase")} onClose=${onClose}>
    <${Form} submit=${t("web.passphrase.send")} onSubmit=${() => onSubmit(passphrase)}>
      <p class="help">${t("web.passphrase.help")}</p>
      <${TextField}
        label=${t("web.passphrase")}
        value=${passphrase}
        onChange=${setPassphrase}
        autocomplete="off"
      />
    <//>
  <//>`;
}

/**
 * Ask the server to make something, with the passphrase if it wants one.
 * @param {string} path
 * @param {object} body
 */
export const askToCreate = (path, body) =>
  ask("POST", path, { body }).catch((error) => {
    if (error.reason?.key !== "server.passphrase.needed") throw error;
    return withPassphrase(
      (passphrase) => ask("POST", path, { body: { ...body, passphrase } }),
      error,
    );
  });

/**
 * Repeat a request that was refused for want of the passphrase, asking for it if need be.
 * @param {(passphrase: string) => Promise<any>} request
 * @param {Refusal} refusal stands if the reader gives up
 * @returns {Promise<any>}
 */
async function withPassphrase(request, refusal) {
  try {
    if (known.value) return await request(known.value);
  } catch (error) {
    if (!(error instanceof Refusal && error.reason.key === "server.passphrase.wrong")) throw error;
    known.set("");
  }
  toasted.set(null);
  const root = document.body.appendChild(document.createElement("div"));
  let stopWatching = () => {};
  try {
    return await new Promise((resolve, reject) => {
      const giveUp = () => reject(refusal);
      /** @param {string} passphrase */
      const submit = async (passphrase) => {
        resolve(await request(passphrase));
        known.set(passphrase);
      };
      stopWatching = address.watch(giveUp);
      render(html`<${Prompt} onSubmit=${submit} onClose=${giveUp} />`, root);
    });
  } finally {
    stopWatching();
    render(null, root);
    root.remove();
  }
}
