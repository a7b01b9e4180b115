import { has, t } from "../../kit/index.js";

/** A host's own bots have no translation. @param {string} level */
export const levelName = (level) => (has(`core.level.${level}`) ? t(`core.level.${level}`) : level);

/** @param {number} share */
export const percent = (share) => `${Math.round(100 * share)}%`;
