/** Applies the language, theme and speed settings to the page. */
import { motionTime, reducedMotion } from "../kit/motion.js";
import { settings } from "../kit/settings.js";
import { catalogue } from "../kit/words.js";

const root = document.documentElement;
const darkness = matchMedia("(prefers-color-scheme: dark)");

const wantedLanguage = () => bluffhouse.languageFor(settings.language.value);

/** The scripts of messages that are in use. */
const parts = new Set([""]);

export function loadPrintedWords() {
  parts.add(".print");
  return applyLanguage();
}

/** @returns {Promise<void>} */
async function applyLanguage() {
  const language = wantedLanguage();
  const loading = [...parts].map((part) => bluffhouse.load(`messages/${language}${part}.js`));
  const messages = Object.assign({}, ...(await Promise.all(loading)).map((it) => it.default));
  if (language !== wantedLanguage()) return;
  if (loading.length < parts.size) return applyLanguage();
  root.lang = language;
  catalogue.set({ language, messages: new Map(Object.entries(messages)) });
}

function applyLooks() {
  root.dataset.theme = settings.theme.value || (darkness.matches ? "dark" : "light");
  root.style.setProperty("--tempo", String(motionTime(1)));
}

/** Resolves when there are words to draw the page with. */
export async function followSettings() {
  applyLooks();
  settings.theme.watch(applyLooks);
  settings.speed.watch(applyLooks);
  darkness.addEventListener("change", applyLooks);
  reducedMotion.addEventListener("change", applyLooks);
  settings.language.watch(applyLanguage);
  await applyLanguage();
}
