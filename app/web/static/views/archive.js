// Finished events: how one was won and lost, and all of them ranked by their collapses.
import { amend, link, queryString, viewLink } from "../address.js";
import { route, useApi, useHistory } from "../api.js";
import { NONE, date, ordinal, percent } from "../format.js";
import { Chart, MOST_LINES } from "../parts/chart.js";
import { Segments } from "../parts/controls.js";
import { Awaited, Message, Simulated, useTitle } from "../parts/messages.js";
import { html } from "../vendor/preact.js";

const PAGE = 50;
const SORTS = [
  ["collapse", "Worst collapse"],
  ["latest", "Latest"],
];
const finish = ({ position }) => (position ? ordinal(position) : "no place");

/** By player, the parts that he played. Runners-up come last, as there may be too many to draw. */
function cast({ champion, runners_up, favourite, collapse }) {
  const parts = [
    [champion, "champion"],
    [collapse, collapse && `peaked at ${percent(collapse.peak.win, 0)} and lost`],
    [favourite, favourite && `favourite at ${percent(favourite.opening_win, 0)}`],
    ...runners_up.map((player) => [player, "runner-up"]),
  ];
  const captions = new Map();
  for (const [player, part] of parts.filter(([player]) => player)) {
    captions.set(player.id, captions.has(player.id) ? `${captions.get(player.id)}, ${part}` : part);
  }
  return captions;
}

function Curves({ id, story }) {
  const captions = cast(story);
  const reply = useHistory(id, { player: [...captions.keys()].slice(0, MOST_LINES), limit: 1 });
  return html`
    <${Awaited} reply=${reply}>
      ${(history) => html`<${Chart} history=${history} captions=${captions} />`}
    <//>
  `;
}

function Event({ id }) {
  const [definition, history] = [useApi(route(id)).data, useHistory(id, { limit: 1 })];
  return html`
    <section>
      <div class="titled">
        <h2>${definition?.name}${definition?.start_date && `, ${date(definition.start_date)}`}</h2>
        <p class="links">
          ${definition?.simulated && html`<${Simulated} />`}
          <a href=${viewLink(id)}>Final board</a>
          <a href=${viewLink(id, "story")}>Replay the story</a>
        </p>
      </div>
      <p class="note">The chance of winning, through the event.</p>
      <${Awaited} reply=${history}>
        ${({ story }) => html`<${Curves} id=${id} story=${story} />`}
      <//>
    </section>
  `;
}

export function Archive({ query }) {
  useTitle("Archive");
  const sort = query.get("sort") === "latest" ? "latest" : "collapse";
  const offset = Number(query.get("offset")) || 0;
  const reply = useApi(`v1/archive${queryString({ sort, offset, limit: PAGE + 1 })}`, {
    again: ({ data }) => data?.tournaments.length === 0,
  });
  const archive = ({ tournaments }) => {
    if (!tournaments.length) {
      return html`
        <${Message} title="Archive">
          <p>No tournament has finished yet. Each appears here when it does.</p>
        <//>
      `;
    }
    const shown = query.get("event") ?? tournaments[0].tournament_id;
    const row = (
      { tournament_id: event, name, simulated, start_date, champion, collapse },
      index,
    ) => html`
      <tr key=${event} class=${event === shown ? "starred" : null}>
        <td class="position">${offset + index + 1}</td>
        <th scope="row">
          <a
            href=${link(["archive"], { sort, offset: offset || null, event })}
            aria-current=${event === shown}
            onClick=${() => scrollTo(0, 0)}
          >
            ${name}
          </a>
          <small class="year">${start_date?.slice(0, 4)}</small>
          ${simulated && html` <${Simulated} />`}
        </th>
        <td class="words wide">${champion?.name ?? NONE}</td>
        <td class="words">${collapse?.name ?? NONE}</td>
        <td class="total">${percent(collapse?.peak.win)}</td>
        <td class="wide">${collapse && finish(collapse)}</td>
      </tr>
    `;
    const turn = (label, to) => html`
      <button class="plain" onClick=${() => amend({ offset: to || null, event: shown })}>
        ${label}
      </button>
    `;
    return html`
      <header class="heading ruled">
        <h1>Archive</h1>
        <p class="standfirst">How each tournament was won, and who let it slip.</p>
      </header>
      <${Event} key=${shown} id=${shown} />
      <section>
        <div class="titled">
          <h2>The collapses</h2>
          <${Segments}
            label="Order"
            options=${SORTS}
            value=${sort}
            onChange=${(sort) => amend({ sort, offset: null, event: shown })}
          />
        </div>
        <p class="note">In each event, the highest chance of winning held by a player who lost.</p>
        <table aria-label="Finished tournaments">
          <thead>
            <tr>
              <th scope="col" class="position">No.</th>
              <th scope="col" class="words">Event</th>
              <th scope="col" class="words wide">Champion</th>
              <th scope="col" class="words">Let it slip</th>
              <th scope="col">Peak</th>
              <th scope="col" class="wide">Finished</th>
            </tr>
          </thead>
          <tbody>${tournaments.slice(0, PAGE).map(row)}</tbody>
        </table>
        <p class="links">
          ${offset > 0 && turn("Previous", Math.max(0, offset - PAGE))}
          ${tournaments.length > PAGE && turn("Next", offset + PAGE)}
        </p>
      </section>
    `;
  };
  return html`<${Awaited} reply=${reply}>${archive}<//>`;
}
