import { remembered } from "./store.js";

/** An empty language or theme follows the browser's. */
export const settings = {
  language: remembered("language", ""),
  theme: remembered("theme", ""),
  speed: remembered("speed", "normal"),
  sound: remembered("sound", true),
  name: remembered("name", ""),
};
