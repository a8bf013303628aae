// Where each point of a history lies along a chart.
import { HOLES } from "./standing.js";

const LONGEST_LULL_MINUTES = 45;
const UNTIMED_MINUTES = 15; // for each point of a playoff, and the result, which carry no time

export const roundOf = ({ holes }) => Math.max(1, Math.ceil(holes / HOLES));

/**
 * In holes, so that each round has the same width. Within a round it goes by the time of play:
 * by the field's holes, the leaders' back nine, when most have finished, would be a sliver.
 */
export function progress(points) {
  const rounds = new Map();
  let [reached, holes] = [1, 0];
  points.forEach((point, index) => {
    const before = points[index - 1] ?? point;
    const minutes = (Date.parse(point.last_score_at) - Date.parse(before.last_score_at)) / 60_000;
    const played = Math.abs(point.holes - before.holes); // all that there is, where times are alike
    const step = Math.min(Math.max(minutes || 0, 0), LONGEST_LULL_MINUTES) + played + 1e-6;
    reached = Math.max(reached, roundOf(point)); // a correction may undo holes
    holes = Math.max(holes, point.holes);
    const round = rounds.get(reached) ?? { clock: [] };
    const lasted = ["playoff", "final"].includes(point.status) ? UNTIMED_MINUTES : step;
    round.clock.push(index ? (round.clock.at(-1) ?? 0) + lasted : 0);
    rounds.set(reached, { ...round, holes });
  });
  let start = points[0].holes;
  return [...rounds.values()].flatMap(({ clock, holes: end }) => {
    const places = clock.map((time) => start + ((end - start) * time) / (clock.at(-1) || 1));
    start = end;
    return places;
  });
}
