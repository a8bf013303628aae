// A ball and a shot, in a commentator's words.
import { ordinal } from "./format.js";
import { isOver } from "./standing.js";
import { useRef } from "./vendor/preact.js";

const PLACES = {
  first_cut: "first cut in",
  sand: "bunker in",
  other: "in trouble after",
  tee: "back on the tee after",
};

/** Feet on and beside the green, and inches for a tap-in. */
function distance({ lie, yards }) {
  if (!["green", "fringe"].includes(lie) && yards >= 10) return `${Math.round(yards)} yds`;
  const inches = Math.max(1, Math.round(36 * yards));
  return inches < 12 ? `${inches} in` : `${Math.round(3 * yards)} ft`;
}

/** "18th: green in 2, 19 ft". A playoff's holes count from 1. */
export function ballText(ball, inPlayoff) {
  const { hole, strokes, lie, yards } = ball;
  const where = `${ordinal(hole)}${inPlayoff ? " extra" : ""}`;
  if (lie === "holed") return `${where}: holed in ${strokes}`;
  if (lie === "penalty") return `${where}: penalty to add after ${strokes}`;
  const away = yards == null ? "" : `, ${distance(ball)}`;
  return `${where}: ${PLACES[lie] ?? `${lie} in`} ${strokes}${away}`;
}

export const sameBall = (one, other) =>
  ["hole", "strokes", "lie", "yards"].every((part) => one?.[part] === other?.[part]);

/** True from the first ball on, so that the room made for balls does not come and go. */
export function useHasShots({ players, status }) {
  const seen = useRef(false);
  seen.current ||= players.some((player) => player.ball);
  return seen.current && !isOver({ status });
}
