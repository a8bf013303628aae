// Every tournament on the server, or how to get one.
import { viewLink } from "../address.js";
import { date, dateAndClock } from "../format.js";
import { Message, Simulated } from "../parts/messages.js";
import { html } from "../vendor/preact.js";

const TOURS = new Map([
  ["pga", "PGA Tour"],
  ["eur", "DP World Tour"],
  ["liv", "LIV Golf"],
  ["ntw", "Korn Ferry Tour"],
  ["champions-tour", "PGA Tour Champions"],
  ["lpga", "LPGA Tour"],
]);

function facts({ tour, start_date, final, updated_at }) {
  const updated = !(final && start_date) && `updated ${dateAndClock(updated_at)}`;
  return [TOURS.get(tour) ?? tour, start_date && date(start_date), updated]
    .filter(Boolean)
    .join(" · ");
}

const stageOf = ({ final, cancelled, under_way }) =>
  final ? "Final" : cancelled ? "Cancelled" : under_way ? "Live" : "Not started";
const ORDER = ["Live", "Not started", "Final", "Cancelled"];
const day = ({ start_date, updated_at }) => start_date ?? updated_at;
const inOrder = (a, b) =>
  ORDER.indexOf(stageOf(a)) - ORDER.indexOf(stageOf(b)) || day(b).localeCompare(day(a));

export function Tournaments({ tournaments }) {
  if (!tournaments.length) {
    return html`
      <${Message} title="No tournament yet">
        <p>This page will show one as soon as the server has it.</p>
        <dl class="commands">
          <dt>Follow this week’s golf</dt>
          <dd><code>cutline follow</code></dd>
          <dt>Replay a past one from your own files</dt>
          <dd><code>cutline replay FOLDER EVENT_ID</code></dd>
          <dt>Watch a simulated one, on a server of its own</dt>
          <dd><code>cutline demo --port 8001</code></dd>
        </dl>
        <p>Or send your own scores to <a href="docs">the API</a>.</p>
        <p>
          If <code>cutline follow</code> is running already, no field is published yet or ESPN
          cannot be read. <code>cutline check</code> says which.
        </p>
      <//>
    `;
  }
  const entry = ({ id, name, simulated, ...rest }) => html`
    <li key=${id}>
      <span>
        <a href=${viewLink(id)}>${name}</a>${" "}
        <b class=${rest.under_way ? "stage live" : "stage"}>${stageOf(rest)}</b>${" "}
        ${simulated && html`<${Simulated} />`}
      </span>
      <small>${facts(rest)} · ${id}</small>
    </li>
  `;
  return html`
    <${Message} title="Tournaments">
      <ul class="listing">
        ${tournaments.toSorted(inOrder).map(entry)}
      </ul>
    <//>
  `;
}
