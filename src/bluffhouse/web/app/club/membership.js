/** What this browser holds of clubs, and keeping up with one. */
import { remembered, useEffect, useRef, useState, useStore } from "../../kit/index.js";
import { ask } from "../api.js";
import { navigate } from "../router.js";
import { keepToken, watchReplacements } from "../tokens.js";

/** @import { ClubView } from "../server.js" */

/**
 * @typedef {object} Membership
 * @property {string} [name] the club's
 * @property {string} [token] a member's
 * @property {string} [key] the organiser's
 * @property {string} [sentTo] the last table that this browser was sent to
 */

const POLL_MS = 2000;

export const memberships = remembered("clubs", /** @type {Record<string, Membership>} */ ({}));

/** @type {(club: string, change: Membership) => void} */
export const keepMembership = (club, change) =>
  memberships.set({ ...memberships.value, [club]: { ...memberships.value[club], ...change } });

/** A member's token is also theirs at the club's tables. @type {(old: string, token?: string) => void} */
export function replaceMemberToken(old, token) {
  for (const [club, membership] of Object.entries(memberships.value)) {
    if (membership.token === old) keepMembership(club, { token });
  }
}
watchReplacements(replaceMemberToken);

/**
 * A club as it is now. The last answer stays on show while the server cannot be reached.
 * @param {string} id
 * @param {string} [token]
 */
export function useClub(id, token) {
  const [state, setState] = useState(
    /** @type {{club?: ClubView, token?: string, error?: unknown}} */ ({}),
  );
  const asked = useRef(0);
  const latestToken = useRef(token);
  latestToken.current = token;

  async function refresh() {
    const [number, token] = [++asked.current, latestToken.current];
    const answer = await ask("GET", `/clubs/${id}`, { token }).then(
      (club) => ({ club, token, error: undefined }),
      (error) => ({ error }),
    );
    if (number === asked.current) setState((before) => ({ ...before, ...answer }));
  }

  useEffect(() => {
    let timer = 0;
    let stopped = false;
    const poll = async () => {
      if (!document.hidden) await refresh();
      if (!stopped) timer = setTimeout(poll, POLL_MS);
    };
    poll();
    return () => {
      stopped = true;
      clearTimeout(timer);
    };
  }, [id, token]);
  return { ...state, refresh };
}

/**
 * A member's club. Their phone goes to each table that they are dealt to, once.
 * @param {string} id
 */
export function useOwnClub(id) {
  const membership = useStore(memberships)[id] ?? {};
  const state = useClub(id, membership.token);
  const { club, token } = state;
  const you = club?.members.find((member) => member.id === club.you);
  useEffect(() => {
    if (!you?.table || !token) return;
    keepToken(you.table, token);
    if (you.table === membership.sentTo) return;
    keepMembership(id, { sentTo: you.table });
    navigate(`/t/${you.table}`);
  }, [you?.table, token]);
  return { ...state, you, membership };
}

/** Draws nothing, and sends a member who lingers at an old table to their next. @param {{club: string}} props */
export function FollowClub({ club }) {
  useOwnClub(club);
  return null;
}
