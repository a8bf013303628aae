// Making a pool: its tournament, a familiar set of rules, and whatever is to differ from them.
import { amend } from "../../address.js";
import { route, useApi } from "../../api.js";
import { date } from "../../format.js";
import { Select } from "../../parts/controls.js";
import { Awaited, Message, useTitle } from "../../parts/messages.js";
import { accessKey } from "../../stored.js";
import { html, useState } from "../../vendor/preact.js";
import { poolLink } from "./addresses.js";
import { hold, makerKey } from "./held.js";
import { useSending } from "./requests.js";
import { RulesForm, editable } from "./rules-form.js";

const STARTED =
  "This tournament has started, so people cannot enter by link. You can still add their entries " +
  "yourself, and everybody will see that they were added late.";

const UNRATED =
  "Most of this field is not rated yet, so tiers or salaries would be drawn at random, and would " +
  "stay so. To use them, wait for the ratings, or set them yourself afterwards under Settings.";

const NeedsLink = ({ refused }) => html`
  <${Message} title=${refused ? "That link no longer works" : "Making a pool needs a link"}>
    <p>Ask whoever runs this site for a link that makes pools, and open it on this device.</p>
    <p class="note">If that is you, <code>cutline pool-link</code> prints one.</p>
  <//>
`;

function Form({ secret, name, setName, options: { tournament, choices, presets, locked } }) {
  const [preset, setPreset] = useState(presets[0].id);
  const [rules, setRules] = useState(() => editable({ ...presets[0].rules, name }));
  const sending = useSending(secret);
  const save = async (body) => {
    const made = await sending.send("POST", route(tournament.id, "pools"), body);
    if (!made) return;
    const pool = { id: tournament.id, poolId: made.id };
    hold(pool, "organiser", made.organiser);
    location.assign(poolLink(pool, "organise"));
  };
  const choose = (chosen) => {
    const { payouts, entry_fee } = rules;
    setPreset(chosen.id);
    setRules(editable({ ...chosen.rules, name, payouts, entry_fee }));
  };
  const choice = (each) => html`
    <label class="choice">
      <input
        type="radio"
        name="preset"
        checked=${each.id === preset}
        onChange=${() => choose(each)}
      />
      <span><b>${each.name}</b><small>${each.description}</small></span>
    </label>
  `;
  return html`
    ${locked && html`<p class="notice">${STARTED}</p>`}
    ${!choices.rated && html`<p class="notice">${UNRATED}</p>`}
    <${RulesForm}
      ...${{ rules, tournament, sending }}
      field=${choices.golfers}
      setRules=${(next) => (setName(next.name), setRules(next))}
      onSave=${save}
      isNew
    >
      <fieldset>
        <legend>Start from a familiar pool</legend>
        ${presets.map(choice)}
      </fieldset>
    <//>
  `;
}

function ForTournament({ id, secret, ...naming }) {
  const reply = useApi(route(id, "pool-options"), { secret });
  if ([401, 403].includes(reply.error?.status)) {
    return html`
      <p class="notice" role="alert">
        Your link cannot make a pool for this tournament. Ask whoever runs this site for a new one.
      </p>
    `;
  }
  return html`
    <${Awaited} reply=${reply}>
      ${(options) => html`<${Form} ...${{ secret, options }} ...${naming} />`}
    <//>
  `;
}

export function NewPool({ query }) {
  const [maker, key] = [makerKey.use(), accessKey.use()];
  const secret = maker || key;
  const [name, setName] = useState(""); // here, so that it outlasts a change of tournament
  const reply = useApi(secret ? "v1/tournaments" : null, { secret });
  useTitle("Make a pool");
  if (!secret || reply.error?.status === 401) return html`<${NeedsLink} refused=${secret} />`;

  const form = ({ tournaments }) => {
    const open = tournaments.filter(
      ({ final, cancelled, id }) => !(final || cancelled) || id === query.get("t"),
    );
    if (!open.length) {
      return html`
        <p>
          No tournament is coming up here yet. Open this page again once the field is
          published, which is usually early in its week.
        </p>
      `;
    }
    const { id } = open.find((each) => each.id === query.get("t")) ?? open[0];
    const option = ({ id, name, start_date }) => [
      id,
      start_date ? `${name}, ${date(start_date)}` : name,
    ];
    return html`
      <div class="fields">
        <${Select}
          label="Tournament"
          options=${open.map(option)}
          value=${id}
          onChange=${(t) => amend({ t })}
        />
      </div>
      <${ForTournament} key=${id} ...${{ id, secret, name, setName }} />
    `;
  };
  return html`
    <div class="form">
      <h1 class="heading">Make a pool</h1>
      <${Awaited} reply=${reply}>${form}<//>
    </div>
  `;
}
