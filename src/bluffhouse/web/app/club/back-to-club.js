import { html, t, useEffect, useState } from "../../kit/index.js";
import { Button } from "../controls.js";
import { navigate } from "../router.js";

const SECONDS = 15;

/**
 * The way back after a club's game. A player's phone takes it by itself, unless they are typing.
 * @param {{club: string, automatic: boolean}} props
 */
export function BackToClub({ club, automatic }) {
  const [left, setLeft] = useState(SECONDS);
  useEffect(() => {
    if (!automatic) return;
    const typing = () => document.activeElement instanceof HTMLInputElement;
    const timer = setInterval(() => setLeft((left) => (typing() ? SECONDS : left - 1)), 1000);
    return () => clearInterval(timer);
  }, [automatic]);
  useEffect(() => void (left === 0 && navigate(`/c/${club}`)), [left]);
  return html`<${Button} look="primary large" icon="people" href="/c/${club}">
    ${t(automatic ? "club.back-in" : "club.back", { seconds: left })}
  <//>`;
}
