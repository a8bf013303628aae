// A head-to-head or a three-ball.
import { amend, playerLink } from "../address.js";
import { route, useApi } from "../api.js";
import { percent, price } from "../format.js";
import { OddsSelect, Select, playerOptions } from "../parts/controls.js";
import { Awaited } from "../parts/messages.js";
import { oddsFormat } from "../stored.js";
import { html, useEffect } from "../vendor/preact.js";

function Prices({ id, matchup: { players, tie, rule, void: voided } }) {
  const format = oddsFormat.use();
  if (!tie) return html`<p class="notice">This matchup is void: not every player starts.</p>`;
  const cell = (quote, kind) =>
    html`<td class=${kind}>${quote && price(quote.probability, format)}</td>`;
  const bar = ({ probability }) => html`
    <td class="drawn wide">
      <span class="bar" style=${{ width: `${100 * probability}%` }} />
    </td>
  `;
  const side = (player) => html`
    <tr>
      <th scope="row"><a href=${playerLink(id, player.id)}>${player.name}</a></th>
      ${bar(player.win)}${cell(player.win, "total")}${cell(player.ties_void)}${cell(player.dead_heat)}
    </tr>
  `;
  return html`
    <table class="roomy" aria-label="Matchup">
      <thead>
        <tr>
          <th scope="col">Player</th>
          <td class="wide" />
          <th scope="col">Wins alone</th>
          <th scope="col">Ties void</th>
          <th scope="col">Dead heat</th>
        </tr>
      </thead>
      <tbody>
        ${players.map(side)}
        <tr class="tie">
          <th scope="row">Tie</th>
          ${bar(tie)}${cell(tie, "total")}
          <td />
          <td />
        </tr>
      </tbody>
    </table>
    <p class="note">
      ${rule}${" "}
      ${voided.probability >= 0.001 && `The chance that it is void is ${percent(voided.probability)}.`}
    </p>
  `;
}

export function Matchup({ id, snapshot, definition, query }) {
  const field = snapshot.players.map((player) => player.id);
  const named = query
    .getAll("player")
    .filter((each) => field.includes(each))
    .slice(0, 3);
  const chosen = [...new Set([...named, ...field])].slice(0, Math.max(2, new Set(named).size));
  // The leaders fill any empty place. The URL keeps them, so they stay as the board moves.
  useEffect(() => void (`${named}` !== `${chosen}` && amend({ player: chosen })), [`${named}`]);
  const round = query.get("round") ?? "";
  const url = chosen.length > 1 ? route(id, "markets/matchup", { player: chosen, round }) : null;
  const reply = useApi(url, { seq: snapshot.seq });
  if (!url) return html`<p class="note empty">A matchup needs two players.</p>`;

  const picker = (label, place) => {
    const free = snapshot.players.filter(
      (each) => each.id === chosen[place] || !chosen.includes(each.id),
    );
    const options = [...(place === 2 ? [["", "Nobody"]] : []), ...playerOptions(free)];
    const onChange = (picked) => amend({ player: Object.assign([...chosen], { [place]: picked }) });
    return html`
      <${Select}
        label=${label}
        options=${options}
        value=${chosen[place] ?? ""}
        onChange=${onChange}
      />
    `;
  };
  const rounds = Array.from({ length: definition.rounds }, (_, n) => [n + 1, `Round ${n + 1}`]);
  return html`
    <section class="tool">
      <h2>Who beats whom</h2>
      <p class="note">Pick two players, or three for a three-ball.</p>
      <div class="controls stacked">
        ${["First player", "Second player", "Third player"].map(picker)}
        <${Select}
          label="Over"
          value=${round}
          options=${[["", "The tournament"], ...rounds]}
          onChange=${(round) => amend({ round })}
        />
        <${OddsSelect} />
      </div>
      <${Awaited} reply=${reply}>
        ${(matchup) => html`<${Prices} id=${id} matchup=${matchup} />`}
      <//>
    </section>
  `;
}
