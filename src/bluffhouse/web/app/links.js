/** Our links as they come out of chat apps, which trim or add punctuation and words at the end. */

const TABLE =
  /\/t\/([0-9a-f]{24})(\/[a-z]+(?:\?game=\d+)?)?(?:\S*?(?:#|%23)token(?:=|%3D)([\w-]{1,32}))?/;
const CODE = /\/j\/([0-9a-z]{6})(?![0-9a-z])/i;

/**
 * The path, on this server, of the table link that some text holds. Null if it holds none.
 * @param {string} text
 */
export function pathIn(text) {
  const [, table, page = "", token] = TABLE.exec(text) ?? [];
  if (table) return `/t/${table}${page}${token ? `#token=${token}` : ""}`;
  return CODE.exec(text)?.[0] ?? null;
}
