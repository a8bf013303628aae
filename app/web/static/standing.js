// What a snapshot means in golf's terms: the round, and each player's place.
import { MARKETS, NONE } from "./format.js";

export const HOLES = 18;

/** Of a player or a cut line: points in Stableford, else to par. */
export const total = (row) => row.points ?? row.to_par;
export const isActive = (player) => player.status === "active";
export const currentRound = ({ players }) => Math.max(...players.map((player) => player.round));
export const cutIsOpen = ({ players }) => players.some(({ make_cut }) => make_cut % 1);
export const hasStarted = (player) => player.round > 1 || player.thru > 0 || !!player.ball;

export const isOver = ({ status }) => ["final", "cancelled"].includes(status);

/** Whether his chances can still move. */
export const isInPlay = (player, snapshot) => isActive(player) && !isOver(snapshot);

/** As unrated, for as long as he has chances that it bears on. */
export const isMarked = (player, snapshot) => !player.rated && isInPlay(player, snapshot);

/** With nothing known of most players, the chances cannot tell a star from a club professional. */
export const isUnrated = ({ players }) =>
  2 * players.filter(({ rated }) => !rated).length > players.length;

export const likeliestCuts = ({ cut_line }) =>
  [...cut_line].sort((a, b) => b.probability - a.probability);

/** The chance of making the cut is shown for as long as there is a cut to make. */
export const openMarkets = (snapshot, definition) =>
  Object.keys(MARKETS).filter(
    (name) => name !== "make_cut" || (definition.cut && cutIsOpen(snapshot)),
  );

/** Gives a function from a player to "T3", "CUT" and the like. */
export function positions({ players }) {
  const hasHeadStarts = players.some((player) => !hasStarted(player) && total(player));
  const sharing = new Map();
  for (const { position } of players) sharing.set(position, (sharing.get(position) ?? 0) + 1);
  return (player) => {
    const { position } = player;
    if (position == null) return player.status.toUpperCase();
    if (!hasStarted(player) && !hasHeadStarts) return NONE;
    return (sharing.get(position) > 1 ? "T" : "") + position;
  };
}

/** Gives a function from a player to how far he has got in his round, lost holes included. */
export function reached({ gaps }) {
  const lost = new Map();
  for (const key of gaps.map(({ player_id, round }) => `${round} ${player_id}`))
    lost.set(key, (lost.get(key) ?? 0) + 1);
  return ({ id, round, thru }) => thru + (lost.get(`${round} ${id}`) ?? 0);
}

export function isRoundComplete(snapshot) {
  const [round, holesOf] = [currentRound(snapshot), reached(snapshot)];
  return snapshot.players.filter(isActive).every((p) => p.round === round && holesOf(p) === HOLES);
}

export function isBeingPlayed(snapshot) {
  const holesOf = reached(snapshot);
  const isOut = (player) => isActive(player) && (holesOf(player) % HOLES > 0 || !!player.ball);
  return snapshot.status === "live" && snapshot.players.some(isOut);
}

export function stage(snapshot) {
  const [round, holesOf] = [currentRound(snapshot), reached(snapshot)];
  const isBehind = (p) => isActive(p) && p.round < round && holesOf(p) < HOLES;
  const rounds = snapshot.players.some(isBehind)
    ? `Rounds ${round - 1} and ${round}`
    : `Round ${round}`;
  return {
    scheduled: "Not started",
    live: isRoundComplete(snapshot) ? `${rounds} complete` : rounds,
    suspended: `${rounds} suspended`,
    playoff: "Playoff",
    final: "Final",
    cancelled: "Cancelled",
  }[snapshot.status];
}
