// One tournament: its heading, its warnings, and the view that the URL names.
import { amend, viewLink } from "../address.js";
import { eventFacts } from "../event-facts.js";
import { useTournament } from "../following.js";
import { Awaited, Refusal, useTitle } from "../parts/messages.js";
import { onDemand } from "../parts/on-demand.js";
import { Stage } from "../parts/stage.js";
import { Tabs } from "../parts/tabs.js";
import { isUnrated } from "../standing.js";
import { summary } from "../summary.js";
import { html } from "../vendor/preact.js";
import { Board } from "./board.js";

const Story = onDemand(() => import("./story.js"), "Story");
const Player = onDemand(() => import("./player.js"), "Player");
const WhatIf = onDemand(() => import("./what-if.js"), "WhatIf");
const Adjust = onDemand(() => import("./adjust.js"), "Adjust");

// A fan's come first, and a trader's last.
const TABS = new Map([
  ["", ["Board", Board]],
  ["story", ["Story", Story]],
  ["course", ["Course", onDemand(() => import("./course.js"), "Course")]],
  ["pools", ["Pools", onDemand(() => import("./pool/listing.js"), "Pools")]],
  ["groups", ["Groups", onDemand(() => import("./groups.js"), "Groups")]],
  ["matchup", ["Matchup", onDemand(() => import("./matchup.js"), "Matchup")]],
  ["what-if", ["What if", WhatIf]],
  ["value", ["Value", onDemand(() => import("./value/value.js"), "Value")]],
  ["settlement", ["Settlement", onDemand(() => import("./settlement.js"), "Settlement")]],
  ["adjust", ["Adjust", Adjust]],
  ["embed", ["Embed", onDemand(() => import("./share.js"), "Share")]],
]);
const SHOW_PLACES = [Story, Player, WhatIf, Adjust]; // as does the board, which has the switch

function Heading({ snapshot, definition, trouble }) {
  return html`
    <header class="heading">
      <p class="kicker">
        <${Stage} snapshot=${snapshot} trouble=${trouble} />
        ${eventFacts(snapshot, definition).map((fact) => html`<span>${fact}</span>`)}
      </p>
      <h1>${snapshot.name}</h1>
      <p class="standfirst">${summary(snapshot)}</p>
    </header>
  `;
}

const NoForecast = () => html`
  <p class="note waiting">
    Waiting for the forecast. The first after an install takes several seconds, while the simulator
    is compiled.
  </p>
`;

const NoTournament = ({ id }) => html`
  <p class="notice" role="alert">
    There is no tournament called “${id}”. It may have been deleted, or not be set up yet.${" "}
    <a href="#/tournaments">See all tournaments</a>
  </p>
`;

const NoRatings = () => html`
  <p class="notice">
    These chances are not a forecast yet: they treat every unrated player alike. Ratings are used as
    soon as they arrive. <code>cutline follow</code> fetches them, and${" "}
    <code>cutline check</code> says if it cannot.
  </p>
`;

const ByDeadHeat = () => html`
  <p class="note">
    Top 5, 10 and 20 are by dead heat: tied players share a place.${" "}
    <button class="plain" onClick=${() => amend({ dead_heat: null })}>Count ties in full</button>
  </p>
`;

export function Tournament({ id, view = "", query }) {
  const { live, reply, trouble } = useTournament(id, query.has("dead_heat"));
  const { snapshot } = live;
  const [label, View] = view === "player" ? ["Player", Player] : (TABS.get(view) ?? TABS.get(""));
  useTitle(snapshot && View !== Board && label, snapshot?.name);
  if (live.error?.status === 404) return html`<${NoTournament} id=${id} />`;
  if (live.error) return html`<${Refusal} ...${live.error} />`;
  if (!snapshot && !reply.error) return html`<${NoForecast} />`;
  if (!snapshot || !reply.data) return html`<${Awaited} reply=${{ error: reply.error }} />`;

  const definition = reply.data;
  const tabs = [...TABS].map(([name, [text, shows]]) => ({
    href: viewLink(id, name),
    text,
    isCurrent: shows === View,
  }));
  return html`
    <${Heading} snapshot=${snapshot} definition=${definition} trouble=${trouble} />
    <${Tabs} label="Tournament" tabs=${tabs} />
    <div class="warning" role="status">
      ${trouble && html`<p>${trouble}. These figures may be out of date.</p>`}
    </div>
    ${isUnrated(snapshot) && snapshot.status !== "final" && html`<${NoRatings} />`}
    ${snapshot.warnings.map((text) => html`<p class="notice">${text}.</p>`)}
    ${snapshot.dead_heat && SHOW_PLACES.includes(View) && html`<${ByDeadHeat} />`}
    <${View} key=${query.get("id")} ...${{ id, snapshot, definition, query }} />
  `;
}
