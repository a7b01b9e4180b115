import { askToCreate } from "./passphrase.js";
import { address, navigate } from "./router.js";
import { keepToken } from "./tokens.js";
import { transport } from "./transport.js";

let asked = 0;

/**
 * Make a table, and go to it as its host. The wait may be long, so this gives way if the player
 * asks for another table or goes to another page meanwhile.
 * @param {object | Promise<object>} settings
 */
export async function createTable(settings, route = "/tables") {
  const [turn, from] = [++asked, address.value];
  const wanted = () => turn === asked && address.value === from;
  const [body] = await Promise.all([settings, transport.ready()]);
  if (!wanted()) return;
  const { table, token } = await askToCreate(route, body);
  keepToken(table, token);
  if (wanted()) navigate(`/t/${table}`);
}
