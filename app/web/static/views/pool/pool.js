// One pool: its heading, its warnings, and the view that the URL names. It reads only the pool's
// own routes, since a pool's link opens nothing else where reads are private.
import { viewLink } from "../../address.js";
import { useApi, useThrottled } from "../../api.js";
import { listed, percent } from "../../format.js";
import { Awaited, Message, useTitle } from "../../parts/messages.js";
import { onDemand } from "../../parts/on-demand.js";
import { PAGE } from "../../parts/pages.js";
import { accessKey } from "../../stored.js";
import { html, useEffect, useMemo, useState } from "../../vendor/preact.js";
import { poolLink, poolRoute } from "./addresses.js";
import { Changes } from "./changes.js";
import { Enter } from "./enter.js";
import { Entrants } from "./entrants.js";
import { Entry } from "./entry.js";
import { entries, entryName, hasPayouts, lockTime, money } from "./figures.js";
import { Golfers } from "./golfers.js";
import { forget, myEntry, secrets } from "./held.js";
import { names } from "./picking.js";
import { useBoard } from "./requests.js";
import { Rules } from "./rules.js";
import { Standings } from "./standings.js";

const Organise = onDemand(() => import("./organise.js"), "Organise");

const STAGES = {
  live: "In play",
  suspended: "Play suspended",
  playoff: "Playoff",
  final: "Final",
  cancelled: "Cancelled",
};
const REFUSED = {
  organiser: "Your organiser’s link no longer works. It was replaced or switched off.",
  entrant: "Your entry’s link no longer works. The entry was removed, or was given a new link.",
  invite: "That invitation no longer works. Ask the organiser for a new link.",
};

/** Each view's name, with its component and, if it has a tab, the tab's text. */
function views({ locked, you }) {
  return new Map([
    ["", locked ? [Standings, "Standings"] : [Entrants, "Who is in"]],
    ["enter", [Enter, !locked && "My picks"]],
    ...(locked
      ? [
          ["golfers", [Golfers, "Golfers"]],
          ["entry", [Entry]],
          ["changes", [Changes]],
        ]
      : []),
    ["rules", [Rules, "Rules"]],
    ...(you.role === "organiser" ? [["organise", [Organise, "Organise"]]] : []),
  ]);
}

/** The state of the pool in a sentence. `top` is the first page of its standings. */
function summary({ locked, locks_at }, top) {
  if (!locked) return `Entries lock ${locks_at ? `on ${lockTime(locks_at)}` : "when play starts"}.`;
  if (top?.status === "scheduled") return "Entries are locked. No score is in yet.";
  if (top?.status === "cancelled") return "The tournament was cancelled, so nobody has won.";
  const leaders = top?.entries.filter(
    top.final ? ({ win }) => win.probability : ({ position }) => position === 1,
  );
  if (!leaders?.length) return top?.final ? "Nobody has won." : "Entries are locked.";
  const many = `${leaders.length === PAGE ? "At least " : ""}${entries(leaders.length)}`;
  const who = leaders.length > 3 ? many : listed(leaders.map(entryName));
  if (top.final) return `${who} ${leaders.length > 1 ? "share the win" : "won"}.`;
  if (leaders.length > 1) return `${who} share the lead.`;
  const chance = leaders[0].win.probability;
  if (chance === 1) return `${who} leads, and cannot be caught.`;
  if (!chance) return `${who} leads, but cannot win.`;
  return `${who} leads, and is ${percent(chance, 0)} likely to win.`;
}

function Heading({ pool }) {
  const { id, poolId, tournament, rules, locked, board } = pool;
  const isTop = board && !board.hidden && !board.asked.search && !board.asked.offset;
  const stage = locked ? (STAGES[board?.status ?? tournament.status] ?? "Locked") : "Open";
  return html`
    <header class="heading">
      <p class="kicker">
        <b class="stage">${stage}</b>
        ${tournament.simulated && html`<b class="tag">Simulated: no player or score is real</b>`}
        <a href=${viewLink(id)}>${tournament.name}</a>
        <span>${entries(pool.entries)}</span>
        ${hasPayouts(rules) && board?.pot > 0 && html`<span>Pot ${money(board.pot)}</span>`}
      </p>
      <h1>${rules.name ?? poolId}</h1>
      <p class="standfirst">${summary(pool, isTop ? board : null)}</p>
    </header>
  `;
}

function Opened({ view = "", query, onRefused, refused, ...place }) {
  const mine = myEntry.use(place);
  const search = useThrottled(query.get("q") ?? "", 0.4);
  const offset = Math.max(0, parseInt(query.get("offset")) || 0);
  const entry = view === "entry" ? query.get("id") : mine;
  const { board, ...live } = useBoard(place, { search, offset, limit: PAGE, entry });
  const version = board && `${board.version} ${board.locked}`;
  const reply = useApi(poolRoute(place, "overview"), {
    secret: place.secret,
    version,
    seq: board?.seq,
    seconds: board?.locked ? 60 : 2, // those who are picking must see a withdrawal
  });
  const [overview, error] = [reply.data, live.error ?? reply.error];
  useEffect(() => void (error?.status === 401 && onRefused()), [error]);
  useEffect(() => {
    if (overview?.you.entry && !mine) myEntry.set(place, overview.you.entry.id);
  }, [overview]);
  const nameOf = useMemo(
    () => overview && names(overview.rules, overview.choices.golfers),
    [overview],
  );
  useTitle(overview?.rules.name, overview?.tournament.name);

  if (error?.status === 404) {
    return html`
      <${Message} title="No such pool">
        It may have been deleted. Check the link with its organiser.
      <//>
    `;
  }
  const notice =
    refused &&
    overview?.you.role !== "organiser" &&
    !secrets.get(place).some(({ kind }) => kind === refused) &&
    html`<p class="notice" role="alert">${REFUSED[refused]}</p>`;
  if (!overview) return html`${notice}<${Awaited} reply=${reply} />`;

  const pool = { ...overview, ...place, board, nameOf, mine };
  const all = views(pool);
  const shown = all.has(view) ? view : "";
  const tab = ([name, [, text]]) =>
    text &&
    html`
      <a href=${poolLink(pool, name)} aria-current=${name === shown ? "page" : null}>${text}</a>
    `;
  const trouble = live.connected === false ? "Reconnecting" : live.stale && "Scores are late";
  return html`
    <div class="pool">
      <${Heading} pool=${pool} />
      <nav class="tabs" aria-label="Pool">${[...all].map(tab)}</nav>
      <div class="warning" role="status">
        ${trouble && pool.locked && html`<p>${trouble}. These figures may be out of date.</p>`}
      </div>
      ${notice}
      <${all.get(shown)[0]} ...${{ pool, query, offset }} />
    </div>
  `;
}

/** It opens with the strongest secret that the reader holds, or the next if that is refused. */
export function Pool(props) {
  const [[held], key] = [secrets.use(props), accessKey.use()];
  const [refused, setRefused] = useState(null);
  const secret = held?.secret ?? key;
  const onRefused = () => {
    if (!held) return;
    setRefused(held.kind);
    forget(props, held.secret);
  };
  return html`
    <${Opened} key="${props.poolId} ${secret}" ...${{ ...props, secret, refused, onRefused }} />
  `;
}
