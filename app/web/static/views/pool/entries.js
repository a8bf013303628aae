// The organiser's list of entries, to add to, change or remove from.
import { listed, searchable } from "../../format.js";
import { Button } from "../../parts/button.js";
import { LinkToCopy } from "../../parts/link-to-copy.js";
import { Awaited } from "../../parts/messages.js";
import { PAGE, Pages } from "../../parts/pages.js";
import { html, useMemo, useState } from "../../vendor/preact.js";
import { entryRoute, linkToSend, poolRoute } from "./addresses.js";
import { EntryForm } from "./entry-form.js";
import { Search } from "./fields.js";
import { entries as countOf, entryName } from "./figures.js";
import { Failure, usePoolApi, useSending } from "./requests.js";

/** With no `entry`, it adds one. */
function Editing({ pool, entry, onClose }) {
  const sending = useSending(pool.secret);
  const [method, url] = entry
    ? ["PUT", entryRoute(pool, entry.id)]
    : ["POST", poolRoute(pool, "entries")];
  const save = async (body) => {
    const saved = await sending.send(method, url, body);
    if (saved) onClose(`${body.name} is saved.`);
    return saved;
  };
  return html`
    <h2>${entry ? `Change ${entryName(entry)}` : "Add an entry"}</h2>
    <${EntryForm}
      ...${{ pool, entry, sending }}
      draftName=${entry ? `edited ${entry.id}` : "added"}
      nameLabel="The entrant’s name"
      onSave=${save}
      onCancel=${() => onClose("")}
    />
  `;
}

function Row({ pool, entry, onEdit, onReplace }) {
  const [name, sending, [secret, setSecret]] = [
    entryName(entry),
    useSending(pool.secret),
    useState(),
  ];
  const remove = () =>
    confirm(`Remove “${name}” from the pool?`) &&
    sending.send("DELETE", entryRoute(pool, entry.id));
  const makeLink = async () => {
    if (!confirm(`Make a link for “${name}” to change these picks? Any earlier one stops working.`))
      return;
    setSecret((await sending.send("POST", entryRoute(pool, entry.id, "link")))?.secret);
  };
  const gone = listed(entry.withdrawn.map(pool.nameOf));
  return html`
    <li>
      <b>${name}</b>
      <span class="actions">
        <${Button} kind="plain" aria-label="Change ${name}" onClick=${onEdit}>Change<//>
        ${
          !pool.locked &&
          html`<${Button} kind="plain" aria-label="Link for ${name}" onClick=${makeLink}>Link<//>`
        }
        <${Button} kind="plain" aria-label="Remove ${name}" onClick=${remove}>Remove<//>
      </span>
      <p class="note">${entry.players.map(pool.nameOf).join(", ")}</p>
      ${
        gone &&
        html`
          <p class="notice">
            ${gone} withdrew before starting.${" "}
            <${Button} kind="plain" onClick=${onReplace}>Pick a replacement<//>
          </p>
        `
      }
      ${
        secret &&
        html`
          <${LinkToCopy}
            label="Private link for ${name}"
            url=${linkToSend(pool, { entrant: secret })}
          >
            Send it to this entrant alone.
          <//>
        `
      }
      <${Failure} error=${sending.error} />
    </li>
  `;
}

function List({ pool, entries, search, setSearch, onEdit }) {
  const [wanted, setOffset] = useState(0);
  const sorted = useMemo(() => {
    const byName = new Intl.Collator().compare;
    const needsReplacing = (entry) => entry.withdrawn.length > 0;
    return entries
      .toSorted(
        (a, b) => needsReplacing(b) - needsReplacing(a) || byName(entryName(a), entryName(b)),
      )
      .map((entry) => [searchable(entryName(entry)), entry]);
  }, [entries]);
  const sought = searchable(search);
  const found = sorted.filter(([name]) => name.includes(sought));
  const offset = wanted < found.length ? wanted : 0;
  const stillIn = ({ players, withdrawn }) => players.filter((id) => !withdrawn.includes(id));
  const row = ([, entry]) => html`
    <${Row}
      key=${entry.id}
      ...${{ pool, entry }}
      onEdit=${() => onEdit(entry)}
      onReplace=${() => onEdit({ ...entry, players: stillIn(entry) })}
    />
  `;
  if (!entries.length)
    return html`
      <p class="note empty">
        Nobody has entered yet.${" "}
        ${pool.locked ? "Add an entry" : "Send the invitation link round"}, or add a sheet.
      </p>
    `;
  return html`
    <${Search}
      label="Find an entry"
      value=${search}
      onChange=${(text) => (setSearch(text), setOffset(0))}
    />
    <ul class="listing changes">${found.slice(offset, offset + PAGE).map(row)}</ul>
    ${!found.length && html`<p class="note empty">No entry has that name.</p>`}
    <${Pages} offset=${offset} total=${found.length} onChange=${setOffset} />
  `;
}

export function Entries({ pool }) {
  const [{ editing, entry, said }, setState] = useState({});
  const [search, setSearch] = useState("");
  // With play it changes only if a golfer withdraws.
  const reply = usePoolApi(pool, poolRoute(pool, "entries"), { seconds: 60 });
  const show = (state) => (setState(state), scrollTo(0, 0));
  const onEdit = (entry) => show({ editing: true, entry });
  if (editing)
    return html`<${Editing} ...${{ pool, entry }} onClose=${(said) => show({ said })} />`;
  return html`
    <section>
      <div class="titled">
        <h2>${countOf(pool.entries)}</h2>
        <${Button} onClick=${() => onEdit(null)}>Add an entry<//>
      </div>
      <p role="status" class="good">${said}</p>
      <${Awaited} reply=${reply}>
        ${({ entries }) => html`<${List} ...${{ pool, entries, search, setSearch, onEdit }} />`}
      <//>
    </section>
  `;
}
