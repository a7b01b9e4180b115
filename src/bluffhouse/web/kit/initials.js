/** Scripts whose characters are so wide that an avatar has room for only one. */
const WIDE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Extended_Pictographic}]/u;

/** @param {string} name */
function lettersOf(name) {
  const letters = Intl.Segmenter
    ? [...new Intl.Segmenter().segment(name)].map(({ segment }) => segment)
    : [...name];
  return letters.filter((letter) => letter.trim()).map((letter) => letter.toLowerCase());
}

/**
 * A different initial for each name. Names that start alike show a letter in which they differ:
 * 小美 and 小白 give 美 and 白, and Ann and Amy give An and Am.
 * @param {string[]} names
 */
export function initialsOf(names) {
  const spelt = names.map(lettersOf);
  const firsts = spelt.map(([first = ""]) => first.toUpperCase());
  const used = new Set(firsts);
  return spelt.map((letters, seat) => {
    const first = firsts[seat];
    const alike = spelt.filter((_, other) => other !== seat && firsts[other] === first);
    if (!alike.length || !first) return first;
    if (letters.length === 1 && alike.every((other) => other.length > 1)) return first;
    const rest = letters.slice(1);
    const own = rest.filter((letter, at) => alike.every((other) => other[at + 1] !== letter));
    const initial =
      [...own, ...rest]
        .map((letter) => (WIDE.test(first + letter) ? letter.toUpperCase() : first + letter))
        .find((candidate) => !used.has(candidate)) ?? `${seat + 1}`;
    used.add(initial);
    return initial;
  });
}
