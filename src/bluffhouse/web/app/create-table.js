import { askToCreate } from "./passphrase.js";
import { navigate } from "./router.js";
import { keepToken } from "./tokens.js";

/**
 * Make a table, and go to it as its host.
 * @param {object} body
 */
export async function createTable(body) {
  const { table, token } = await askToCreate("/tables", body);
  keepToken(table, token);
  navigate(`/t/${table}`);
}
