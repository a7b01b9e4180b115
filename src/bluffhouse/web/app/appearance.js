/** Applies the language, theme and speed settings to the page. */
import { motionTime, reducedMotion } from "../kit/motion.js";
import { settings } from "../kit/settings.js";
import { catalogue } from "../kit/words.js";
import { ask, complain } from "./api.js";

/** Each language under its own name. */
export const LANGUAGES = { en: "English", "zh-TW": "繁體中文" };

const root = document.documentElement;
const darkness = matchMedia("(prefers-color-scheme: dark)");

function wantedLanguage() {
  const tag = [settings.language.value, ...navigator.languages].find((tag) =>
    /^(en|zh)\b/i.test(tag),
  );
  return tag?.toLowerCase().startsWith("zh") ? "zh-TW" : "en";
}

async function applyLanguage() {
  const language = wantedLanguage();
  const messages = await ask("GET", `/messages/${language}`);
  if (language !== wantedLanguage()) return;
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
  settings.language.watch(() => applyLanguage().catch(complain));
  for (;;) {
    try {
      return await applyLanguage();
    } catch {
      await new Promise((resume) => setTimeout(resume, 2000));
    }
  }
}
