/** What this browser holds of clubs, and keeping up with one. */
import {
  remembered,
  useEffect,
  useLayoutEffect,
  useRef,
  useState,
  useStore,
} from "../../kit/index.js";
import { ask } from "../api.js";
import { navigate } from "../router.js";
import { hasEnded, keepToken, watchReplacements } from "../tokens.js";

/** @import { Store } from "../../kit/store.js" */
/** @import { ClubView, Roster } from "../server.js" */

/**
 * @typedef {object} Membership
 * @property {string} [name] the club's
 * @property {string} [token] a member's
 * @property {number} [member] the name that the token last held
 * @property {number} [claimed] the name that it has asked for
 * @property {string} [key] the organiser's
 * @property {boolean} [saved] whether the organiser has a copy of the key elsewhere
 * @property {string} [sentTo] the last table that this browser was sent to
 *
 * @typedef {{id: number, name: string, here: boolean, table: string | null}} ClubMember
 * @typedef {ClubView & {names: Roster["names"], members: ClubMember[]}} Club
 */

const POLL_MS = 2000;
const POLL_PATIENCE = 6000;

export const memberships = remembered("clubs", /** @type {Record<string, Membership>} */ ({}));

/** @type {(club: string, change: Membership) => void} */
export const keepMembership = (club, change) =>
  memberships.set({ ...memberships.value, [club]: { ...memberships.value[club], ...change } });

/** Go on with this member's token, or with none. @type {(club: string, token?: string) => void} */
export const startAfresh = (club, token) =>
  keepMembership(club, { token, member: undefined, claimed: undefined, sentTo: undefined });

/** A member's token is also theirs at the club's tables. @type {(old: string, token?: string) => void} */
export function replaceMemberToken(old, token) {
  for (const [club, membership] of Object.entries(memberships.value)) {
    if (membership.token === old) token ? keepMembership(club, { token }) : startAfresh(club);
  }
}
watchReplacements(replaceMemberToken);

/**
 * Only what has changed since `known` is fetched.
 * @type {(id: string, membership: Membership, known?: Club, stamp?: string) => Promise<Club>}
 */
async function fetchClub(id, { token, key }, known, stamp = "") {
  /** @param {string} path */
  const get = (path) => ask("GET", `/clubs/${id}${path}`, { token, key, patience: POLL_PATIENCE });
  /** @type {ClubView | null} */
  const view = await get(`?stamp=${stamp}`);
  if (!view) return /** @type {Club} */ (known);
  let names = known?.names ?? {};
  if (view.roster !== known?.roster) {
    /** @type {Roster} */
    const news = await get(known ? `/members?since=${known.roster}` : "/members");
    names = { ...names, ...news.names };
    if (Object.keys(names).length !== news.size) names = (await get("/members")).names;
  }
  const members = Object.entries(names).map(([key, name]) => {
    const id = Number(key);
    const table = view.tables.find(({ members }) => members.includes(id))?.id ?? null;
    return { id, name, here: view.here.includes(id), table };
  });
  return { ...view, names, members };
}

/**
 * A club as it is now. While the server cannot be reached, the last answer comes with an `error`,
 * but a deleted club gives the error alone.
 * `token` is the one that it answers.
 * @param {string} id
 * @param {Membership} [membership]
 */
export function useClub(id, membership = {}) {
  const [state, setState] = useState(
    /** @type {{club?: Club, token?: string, key?: string, error?: unknown}} */ ({}),
  );
  const asked = useRef(0);
  const latest = useRef({ membership, state });
  latest.current = { membership, state };

  async function refresh() {
    const [number, { membership, state }] = [++asked.current, latest.current];
    const { token, key } = membership;
    const stamp = state.token === token && state.key === key ? state.club?.stamp : "";
    /** @type {typeof state} */
    const answer = await fetchClub(id, membership, state.club, stamp).then(
      (club) => ({ club, token, key, error: undefined }),
      (error) => (error?.reason?.key === "server.club.none" ? { error } : { ...state, error }),
    );
    const same = answer.club === state.club && !answer.error && !state.error;
    if (number === asked.current && !same) setState(answer);
  }

  useEffect(() => {
    let timer = 0;
    let stopped = false;
    const wake = () => document.hidden || refresh();
    const poll = async () => {
      await wake();
      if (!stopped) timer = setTimeout(poll, POLL_MS);
    };
    poll();
    document.addEventListener("visibilitychange", wake);
    return () => {
      stopped = true;
      clearTimeout(timer);
      document.removeEventListener("visibilitychange", wake);
    };
  }, [id, membership.token, membership.key]);
  return { ...state, refresh };
}

/**
 * A member's club. Their phone goes to each table that they are dealt to, once.
 * @param {string} id
 */
export function useOwnClub(id) {
  const membership = useStore(memberships)[id] ?? {};
  const state = useClub(id, membership);
  const { club, token } = state;
  const current = token === membership.token;
  const you = current ? club?.members.find((member) => member.id === club.you) : undefined;
  useEffect(() => you && keepMembership(id, { member: you.id, claimed: undefined }), [you?.id]);
  useEffect(() => {
    if (!you?.table || !token) return;
    if (!hasEnded(you.table, token)) keepToken(you.table, token);
    if (you.table === membership.sentTo) return;
    keepMembership(id, { sentTo: you.table });
    navigate(`/t/${you.table}`);
  }, [you?.table, token]);
  return { ...state, you, membership, current };
}

/**
 * Draws nothing. It sends a member who lingers at an old table to their next, and keeps `into` up
 * to date.
 * @param {{club: string, into?: Store<Club | null>}} props
 */
export function FollowClub({ club: id, into }) {
  const { club } = useOwnClub(id);
  useLayoutEffect(() => into?.set(club ?? null), [club]);
  return null;
}
