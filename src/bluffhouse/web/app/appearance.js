/** Applies the language, theme and speed settings to the page. */
import { motionTime, reducedMotion } from "../kit/motion.js";
import { settings } from "../kit/settings.js";
import { catalogue } from "../kit/words.js";
import { ask, complain } from "./api.js";

/** Each language's own name for itself, by its tag. @type {Record<string, string>} */
export const LANGUAGES = {};

/** The browser tags that our languages serve, longest first. @type {[string, string][]} */
let served = [];

const root = document.documentElement;
const darkness = matchMedia("(prefers-color-scheme: dark)");

async function learnLanguages() {
  /** @type {[string, {name: string, tags: string[]}][]} */
  const languages = Object.entries(await ask("GET", "/languages"));
  for (const [language, { name }] of languages) LANGUAGES[language] = name;
  served = languages
    .flatMap(([language, { tags }]) =>
      tags.map((tag) => /** @type {[string, string]} */ ([tag, language])),
    )
    .sort(([a], [b]) => b.length - a.length);
}

function wantedLanguage() {
  for (const wanted of [settings.language.value, ...navigator.languages]) {
    const found = served.find(([tag]) => `${wanted.toLowerCase()}-`.startsWith(`${tag}-`));
    if (found) return found[1];
  }
  return "en";
}

async function applyLanguage() {
  if (!served.length) await learnLanguages();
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
