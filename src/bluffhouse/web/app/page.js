/** The frame of every page but a board's. */
import { Dialog, Icon, html, t, useLayoutEffect, useRef, useState } from "../kit/index.js";
import { settings } from "../kit/settings.js";
import { catalogue } from "../kit/words.js";
import { Button, IconButton, Problem, Select } from "./controls.js";
import { useTitle } from "./hooks.js";
import { Preferences } from "./preferences.js";

/** @import { ComponentChildren } from "preact" */

/** A ref for a page's `main`, which takes the focus if the page before took it away. */
export function useArrival() {
  const main = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    if (document.activeElement === document.body) main.current?.focus({ preventScroll: true });
  }, []);
  return main;
}

/** @param {{title?: string, look?: string, children: ComponentChildren}} props */
export function Page({ title, look = "", children }) {
  useTitle(title);
  const [setting, setSetting] = useState(false);
  return html`
    <header class="bar site-bar">
      <a class="brand" href="/" translate="no"
        ><img src="${bluffhouse.assets}web/icon.svg" alt="" />Bluffhouse</a
      >
      <div class="language" translate="no">
        <${Icon} name="globe" />
        <${Select}
          look="bare"
          label=${t("web.language")}
          value=${catalogue.value.language}
          choices=${Object.entries(bluffhouse.languages).map(([tag, { name }]) => [tag, name])}
          onChange=${(tag) => settings.language.set(tag)}
        />
      </div>
      <${IconButton} icon="sliders" label=${t("web.settings")} onClick=${() => setSetting(true)} />
    </header>
    <main ref=${useArrival()} class="page ${look}" tabindex="-1">${children}</main>
    ${
      setting &&
      html`<${Dialog} title=${t("web.settings")} onClose=${() => setSetting(false)}
        ><${Preferences}
      /><//>`
    }
  `;
}

/**
 * A page whose content is on its way, or will not come.
 * @param {{error?: unknown}} props
 */
export function Waiting({ error }) {
  if (!error) return html`<main class="loading"><h1>${t("web.loading")}</h1></main>`;
  return html`<${Page} title=${t("web.sorry")} look="narrow">
    <section class="panel stack">
      <h1>${t("web.sorry")}</h1>
      <${Problem} error=${error} />
      <div class="pair">
        <${Button} look="primary" icon="home" href="/">${t("web.home")}<//>
        <${Button} icon="again" onClick=${() => location.reload()}>${t("web.retry")}<//>
      </div>
    </section>
  <//>`;
}
