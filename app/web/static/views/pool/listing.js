// A tournament's pools.
import { link } from "../../address.js";
import { route, useApi } from "../../api.js";
import { Awaited } from "../../parts/messages.js";
import { isOver } from "../../standing.js";
import { html } from "../../vendor/preact.js";
import { poolLink } from "./addresses.js";
import { entries } from "./figures.js";
import { myEntry, secrets } from "./held.js";

export function Pools({ id, snapshot }) {
  const reply = useApi(route(id, "pools"), { seq: snapshot.seq, seconds: 60 });
  const item = (each) => {
    const pool = { id, poolId: each.id };
    const facts = [
      entries(each.entries),
      secrets.get(pool)[0]?.kind === "organiser" && "you are the organiser",
      myEntry.get(pool) && "you are in it",
    ];
    return html`
      <li key=${each.id}>
        <a href=${poolLink(pool)}>${each.name ?? each.id}</a>
        <small>${facts.filter(Boolean).join(" · ")}</small>
      </li>
    `;
  };
  const list = ({ pools }) =>
    pools.length
      ? html`<ul class="listing">${pools.map(item)}</ul>`
      : html`<p class="note empty">This tournament has no pool yet.</p>`;
  return html`
    <section class="form">
      <h2>Pools</h2>
      <p class="note">Everybody picks golfers, and follows their chance of winning as they play.</p>
      <${Awaited} reply=${reply}>${list}<//>
      ${
        !isOver(snapshot) &&
        html`<p><a class="button" href=${link(["pools", "new"], { t: id })}>Make a pool</a></p>`
      }
    </section>
  `;
}
