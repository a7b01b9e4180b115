import { t } from "../../../../web/kit/index.js";
import { GAME } from "../words.js";

/** @type {(key: string, args?: Record<string, unknown>) => string} */
export const printed = (key, args) => t(`${GAME}.print.${key}`, args);
