/** Which arrangement of the board suits its box. The styles of each are in `css/`. */

/** The largest boards that are drawn life-size; a bigger box, such as a TV's, magnifies them. */
const SIDEWAYS = { width: 760, height: 380 };
const WIDE = { width: 960, height: 760 };

/** @param {{width: number, height: number}} box */
export function layoutFor({ width, height }) {
  const roomy = width >= 600 && height >= 600;
  const compact = !roomy && height < 620;
  const sideways = compact && width >= 500 && width > height;
  const wide = roomy && width >= 860;
  const full = sideways ? SIDEWAYS : WIDE;
  const scale = Math.max(1, Math.min(width / full.width, height / full.height));
  const modes = { roomy, compact, sideways, wide, narrow: width < 350, magnified: scale > 1 };
  return {
    compact,
    classes: Object.entries(modes).flatMap(([mode, on]) => (on ? [`wcs-${mode}`] : [])),
    style: {
      "--scale": scale,
      "--bw": `${width / scale / 100}px`,
      "--bh": `${height / scale / 100}px`,
    },
  };
}
