import { ask } from "./api.js";
import { navigate } from "./router.js";
import { keepToken } from "./tokens.js";

/**
 * Make a table, and go to it as its host.
 * @param {object} body
 */
export async function createTable(body) {
  const { table, token } = await ask("POST", "/tables", { body });
  keepToken(table, token);
  navigate(`/t/${table}`);
}
