// A pool's links, for its organiser to keep, send round, replace or switch off.
import { useApi } from "../../api.js";
import { Button } from "../../parts/button.js";
import { LinkToCopy } from "../../parts/link-to-copy.js";
import { Awaited } from "../../parts/messages.js";
import { html, useState } from "../../vendor/preact.js";
import { linkToSend, poolRoute } from "./addresses.js";
import { forget, hold, secrets } from "./held.js";
import { Failure, useSending } from "./requests.js";

export const OWN_HOST = /^(localhost|127\.[\d.]+|\[::1\])$/;

function Invitation({ pool }) {
  const [version, setVersion] = useState(0);
  const reply = useApi(poolRoute(pool, "links"), { secret: pool.secret, version });
  const [made, setMade] = useState(); // one that a key made is shown only this once
  const sending = useSending(pool.secret);
  const change = (method, question) => async () => {
    if (question && !confirm(`${question} Those who have entered stay in.`)) return;
    setMade((await sending.send(method, poolRoute(pool, "links/invitation")))?.secret);
    setVersion(version + 1);
  };
  const off = html`
    <h3>Invitation link</h3>
    <p class="note">It is switched off, so nobody new can enter by link.</p>
    <p><${Button} onClick=${change("POST")}>Make a new invitation<//></p>
  `;
  const shown = (invite) => html`
    <${LinkToCopy} label="Invitation link" url=${linkToSend(pool, { invite })}>
      Send this round. Anybody who has it can pick their golfers until play starts.
    <//>
  `;
  const hidden = html`
    <h3>Invitation link</h3>
    <p class="note">
      It still works, but cannot be shown here. Copy it from where it was sent, or replace it.
    </p>
  `;
  const on = (invite) => html`
    ${invite ? shown(invite) : hidden}
    <p class="actions">
      <${Button}
        kind="plain"
        onClick=${change("POST", "Replace the invitation? The old link will stop working.")}
      >
        Replace the invitation
      <//>
      <${Button} kind="plain" onClick=${change("DELETE", "Switch off the invitation?")}>
        Switch it off
      <//>
    </p>
  `;
  return html`
    <section>
      <${Awaited} reply=${reply}>
        ${(links) => (links.has_invitation ? on(links.invitation ?? made) : off)}
      <//>
      <${Failure} error=${sending.error} />
    </section>
  `;
}

function OrganisersLink({ pool }) {
  const organiser = secrets.use(pool).find(({ kind }) => kind === "organiser")?.secret;
  const sending = useSending(pool.secret);
  const url = poolRoute(pool, "links/organiser");
  const replace = async () => {
    if (!confirm("Replace the organiser’s link? The old one will stop working everywhere.")) return;
    const made = await sending.send("POST", url);
    if (!made) return;
    hold(pool, "organiser", made.secret);
    forget(pool, organiser);
  };
  const revoke = () => confirm("Switch off the organiser’s link?") && sending.send("DELETE", url);
  // Only one who came with the server's own key could undo switching it off.
  const withKey = html`
    <h3>Organiser’s link</h3>
    <p class="note">You are here with the server’s key. A link lets somebody else run this pool.</p>
    <p class="actions">
      <${Button} onClick=${replace}>Make a new organiser’s link<//>
      <${Button} kind="plain" onClick=${revoke}>Switch off the present one<//>
    </p>
  `;
  const withLink = html`
    <${LinkToCopy} label="Your organiser’s link" url=${linkToSend(pool, { organiser })}>
      Do not send this one round: it can change the whole pool. Email it to yourself, as your
      way back in from another phone or computer.
    <//>
    <p class="actions"><${Button} kind="plain" onClick=${replace}>Replace my link<//></p>
  `;
  return html`
    <section>${organiser ? withLink : withKey}<${Failure} error=${sending.error} /></section>
  `;
}

export const Links = ({ pool }) => html`
  <h2>Links to keep and to send</h2>
  ${
    OWN_HOST.test(location.hostname) &&
    html`
    <p class="notice">
      These links work only on this computer. Ask whoever runs this site for its address on
      your network, and open your organiser’s link there.
    </p>
  `
  }
  <${OrganisersLink} pool=${pool} />
  ${!pool.locked && html`<${Invitation} pool=${pool} />`}
  <section>
    <${LinkToCopy} label="Link to the standings" url=${linkToSend(pool)}>
      For people who only want to look, or who entered on your sheet.
    <//>
  </section>
`;
