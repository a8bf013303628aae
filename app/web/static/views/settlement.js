// How each bet has been settled, and by which write.
import { amend, playerLink } from "../address.js";
import { route, useApi } from "../api.js";
import { counted, dayAndClock, listed, shortNames } from "../format.js";
import { Select } from "../parts/controls.js";
import { Awaited } from "../parts/messages.js";
import { SortableTable } from "../parts/sortable-table.js";
import { html } from "../vendor/preact.js";

const AGAIN = "again";
const TIES = {
  dead_heat: "Dead heat",
  in_full: "Paid in full",
  void: "Void",
  lose: "Tie offered",
};
const PLACE_TIES = ["dead_heat", "in_full"];
// Each market's label, its rules for ties, and when it is settled.
const AT_THE_END = "when the event is final, or as soon as the player is out";
const MARKETS = new Map([
  ["win", ["Win", [], AT_THE_END]],
  ...[5, 10, 20].map((places) => [`top_${places}`, [`Top ${places}`, PLACE_TIES, AT_THE_END]]),
  ["make_cut", ["Make cut", [], "when the cut is made"]],
  ["miss_cut", ["Miss cut", [], "when the cut is made"]],
  ["round_leader", ["Round leader", PLACE_TIES, "when nobody can still reach the lead"]],
  ["group", ["Groups", ["dead_heat", "void", "lose"], "when all its players are in"]],
]);
const BY_ROUND = ["round_leader", "group"];
const RESULTS = { won: "Won", lost: "Lost", void: "Void", open: "Open again" };

const resultText = ({ result, share }) =>
  RESULTS[result] ?? `Dead heat, ${Number((100 * share).toFixed(1))}%`;
const keyOf = (row) =>
  JSON.stringify([row.market, row.round, row.ties, row.player_id, row.players]);
const before = ({ earlier }) => earlier.findLast(({ result }) => result !== "open");

function betText({ market, round, ties, players, player_id }, names, inFull) {
  const others = players.filter((each) => each !== player_id).map((each) => names.get(each));
  const parts = [
    inFull && (market === "group" ? "Group" : MARKETS.get(market)[0]),
    inFull && round && `round ${round}`,
    inFull && ties && `ties: ${TIES[ties].toLowerCase()}`,
    others.length && (player_id ? `v ${listed(others)}` : listed(others)),
  ];
  return parts.filter(Boolean).join(", ");
}

function columns(id, snapshot, inFull) {
  const short = shortNames(snapshot.players.map(({ name }) => name));
  const names = new Map(snapshot.players.map((player, place) => [player.id, short[place]]));
  const exported = (name, value = (row) => row[name]) => ({ name, value, hidden: true });
  const note = (text) => text && html`<br /><small class="note">${text}</small>`;
  return [
    ...["market", "round", "ties", "player_id"].map((name) => exported(name)),
    {
      name: "name",
      label: "Selection",
      heading: true,
      value: (row) => row.name,
      show: (row) => html`
        ${
          names.has(row.player_id)
            ? html`<a href=${playerLink(id, row.player_id)}>${row.name}</a>`
            : row.name
        }${note(betText(row, names, inFull))}
      `,
    },
    exported("players", (row) => row.players.join("; ")),
    {
      name: "result",
      label: "Result",
      class: "words",
      descending: true,
      value: (row) => row.result,
      order: (row) => row.share,
      show: (row) => html`
        ${row.share ? html`<b>${resultText(row)}</b>` : resultText(row)}
        ${note(before(row) && `was ${resultText(before(row)).toLowerCase()}`)}
      `,
    },
    exported("share"),
    {
      name: "settled_at",
      label: "Settled",
      descending: true,
      value: (row) => row.settled_at,
      order: (row) => row.settled_seq,
      show: (row) => dayAndClock(row.settled_at),
    },
    {
      name: "settled_seq",
      label: "Write",
      class: "wide",
      descending: true,
      value: (row) => row.settled_seq,
    },
    ...["result", "share", "settled_seq", "settled_at"].map((name) =>
      exported(`was_${name}`, (row) => before(row)?.[name] ?? null),
    ),
  ];
}

/** Until the end, it is the rounds' bets that are being settled. */
function usualMarket({ status }, { tee_times }) {
  if (["final", "cancelled"].includes(status)) return "win";
  return tee_times.some(({ time }) => time) ? "group" : "round_leader";
}

/** What the URL asks for, as the route's query. */
function chosen(query, snapshot, definition) {
  if (query.get("market") === AGAIN) return { resettled: true };
  const named = query.get("market");
  const market = MARKETS.has(named) ? named : usualMarket(snapshot, definition);
  const rules = MARKETS.get(market)[1];
  const ties = rules.includes(query.get("ties")) ? query.get("ties") : rules[0];
  const finished = snapshot.players.map(({ round, thru }) => round - (thru < 18));
  const wanted = parseInt(query.get("round"), 10) || Math.max(...finished);
  const round = Math.max(1, Math.min(wanted, definition.rounds));
  return { market, ties, round: BY_ROUND.includes(market) ? round : null };
}

function Choices({ asked: { market = AGAIN, ties, round }, definition }) {
  const offered = [...MARKETS].filter(([name]) => definition.cut || !name.endsWith("_cut"));
  const markets = [...offered.map(([name, [label]]) => [name, label]), [AGAIN, "Settled again"]];
  const rounds = Array.from({ length: definition.rounds }, (_, n) => [n + 1, `Round ${n + 1}`]);
  const rules = MARKETS.get(market)?.[1].map((rule) => [rule, TIES[rule]]);
  const select = (label, name, value, options) => html`
    <${Select} ...${{ label, value, options }} onChange=${(each) => amend({ [name]: each })} />
  `;
  return html`
    ${select("Market", "market", market, markets)}
    ${round && select("Round", "round", round, rounds)}
    ${ties && select("Ties", "ties", ties, rules)}
  `;
}

export function Settlement({ id, snapshot, definition, query }) {
  const asked = chosen(query, snapshot, definition);
  const moment = { seq: `${snapshot.seq} ${snapshot.market_status}` };
  const reply = useApi(route(id, "settlement", asked), moment);
  const again = useApi(route(id, "settlement", { resettled: true }), { ...moment, seconds: 10 });
  const corrected = again.data?.selections.length;

  const { selections = [], seq, market_status } = reply.data ?? {};
  const table = html`
    <${SortableTable}
      label="Settlement"
      file="${id}-settlement"
      columns=${columns(id, snapshot, asked.resettled)}
      rows=${selections}
      rowKey=${keyOf}
      groupKey=${asked.market === "group" ? (row) => JSON.stringify(row.players) : null}
      sort=${asked.market === "group" || asked.resettled ? "settled_at" : "result"}
      extra=${{ seq, market_status }}
    >
      <${Choices} asked=${asked} definition=${definition} />
    <//>
  `;
  const nothing = () =>
    !selections.length &&
    html`
      <p class="note empty">
        ${
          asked.resettled
            ? "No correction has changed a settled bet."
            : `Nothing here is settled yet. It is settled ${MARKETS.get(asked.market)[2]}.`
        }
      </p>
    `;
  return html`
    <section>
      <h2>Settlement</h2>
      <p class="note">
        In a dead heat, the share shown of the stake is paid at full odds, and the rest is lost. A
        bet on a player who never teed off is void.
      </p>
      ${
        corrected > 0 &&
        !asked.resettled &&
        html`
        <p class="notice">
          Later writes have changed ${counted(corrected, "settled selection")}.${" "}
          <button class="plain" onClick=${() => amend({ market: AGAIN })}>Show them</button>
        </p>
      `
      }
      ${table}
      <${Awaited} reply=${reply}>${nothing}<//>
    </section>
  `;
}
