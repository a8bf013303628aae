// Where each player is in his week: on the course, in the clubhouse, or waiting for a tee time.
import { NONE, clock } from "./format.js";
import { HOLES, currentRound, isActive, isOver, isRoundComplete, reached } from "./standing.js";

/** The round that the board is about: once one is over, the next, if its tee times are out. */
export function roundShown(snapshot, { tee_times }) {
  const round = currentRound(snapshot);
  const isDrawn = tee_times.some((tee) => tee.round === round + 1 && tee.time);
  return round + (snapshot.status === "live" && isDrawn && isRoundComplete(snapshot));
}

/** What to call `today` and `thru`, which between rounds are the last round and a tee time. */
export function dayLabels(snapshot, definition) {
  const [round, next] = [currentRound(snapshot), roundShown(snapshot, definition)];
  const isDone = next > round || isOver(snapshot);
  return { today: isDone ? `R${round}` : "Today", thru: next > round ? `R${next} tee` : "Thru" };
}

/**
 * Gives a function from a player to his `today` and `thru`, or else his tee time. `earlier` is his
 * round if the board has moved on to a later one, and `tee` is his line of the tee sheet.
 */
export function days(snapshot, definition) {
  const [round, shown] = [currentRound(snapshot), roundShown(snapshot, definition)];
  const sheet = new Map(definition.tee_times.map((tee) => [`${tee.round} ${tee.player_id}`, tee]));
  const holesOf = reached(snapshot);
  const inPlay = !["playoff", "final", "cancelled"].includes(snapshot.status);
  return (player) => {
    const [holes, playing] = [holesOf(player), inPlay && isActive(player)];
    const waits = playing && holes === HOLES && player.round < shown;
    const own = player.round + waits;
    const tee = sheet.get(`${own} ${player.id}`);
    const earlier = playing && own < shown ? own : null;
    const started = holes > 0 || !!player.ball;
    const today = started && (player.round === round || (playing && !waits)) ? player.today : null;
    if (today != null && !waits) {
      return { today, holes, thru: holes === HOLES ? "F" : player.thru, earlier, tee };
    }
    const time = playing && tee?.time;
    return { today, holes: null, thru: time ? clock(time) : NONE, time, earlier, tee };
  };
}

/** Whether his place on the course needs his starting hole to be understood. */
export const startsElsewhere = ({ tee, holes, time }) =>
  tee?.start_hole > 1 && (!!time || (holes != null && holes < HOLES));

export const thruText = (day) => `${day.thru}${startsElsewhere(day) ? "*" : ""}`;

/** Whether the round that the board is about is played on more than one course. */
export function hasSeveralCourses(snapshot, definition) {
  const round = roundShown(snapshot, definition);
  const tees = definition.tee_times.filter((tee) => tee.round === round);
  return new Set(tees.map((tee) => tee.course ?? definition.courses[0].id)).size > 1;
}
