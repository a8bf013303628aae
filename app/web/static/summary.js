// The state of play, in a sentence or two.
import { capital, inWords, listed, percent, scorePhrase } from "./format.js";
import { hasStarted, isActive, isUnrated, total } from "./standing.js";

const names = (players) =>
  players.length > 2
    ? capital(`${inWords(players.length)} players`)
    : listed(players.map(({ name }) => name));

/** How `first` stands to the next. A winner can be declared without the best score. */
function margin(first, { players, scoring }) {
  const next = players.find((player) => player.position > 1);
  if (!next) return "";
  const gap = (scoring === "stableford" ? -1 : 1) * (total(next) - total(first));
  return gap > 0 ? ` by ${inWords(gap)}` : gap ? null : " in a playoff";
}

export function summary(snapshot) {
  const { players, status, scoring } = snapshot;
  if (status === "cancelled")
    return "The event was cancelled, and has no result. The chances are as they last stood.";
  const favourite = players.reduce((best, player) => (player.win > best.win ? player : best));
  const leaders = players.filter((player) => player.position === 1);
  if (!leaders.length) return "Nobody is left in the field.";
  const chance = percent(favourite.win, 0);
  const unrated =
    isUnrated(snapshot) && "Most players are not rated yet, so there is no favourite.";
  const outlook = unrated || `${favourite.name} is the favourite, at ${chance} to win.`;
  if (status === "scheduled") return outlook;
  if (leaders.some((player) => !hasStarted(player) && !total(player))) {
    const field = players.filter(isActive);
    const out = field.filter(hasStarted).length;
    return `${out} of ${field.length} players ${out === 1 ? "has" : "have"} started. ${outlook}`;
  }

  const [first] = leaders;
  const [who, score] = [names(leaders), scorePhrase(total(first), scoring)];
  if (leaders.length > 1) {
    if (status === "final") return `${who} finished level at ${score}.`;
    const stand = status === "playoff" ? "are in a playoff" : "share the lead";
    return `${who} ${stand} at ${score}. ${outlook}`;
  }
  const by = margin(first, snapshot);
  if (by == null) return `${who} is the declared winner, though ${score} is not the best score.`;
  if (status === "final") return `${who} won${by} at ${score}.`;
  if (first.win === 1)
    return `${who} finishes first${by} at ${score}. The result is not yet official.`;
  const lead = `${who} leads${by} at ${score}`;
  if (unrated) return `${lead}. ${unrated}`;
  return favourite === first
    ? `${lead}, and wins ${chance} of the time from here.`
    : `${lead}, but ${outlook}`;
}
