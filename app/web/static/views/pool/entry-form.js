// Picking an entry's golfers. What is typed stays in the browser until it has been saved.
import { counted, searchable } from "../../format.js";
import { Button } from "../../parts/button.js";
import { Select } from "../../parts/controls.js";
import { html, useRef, useState } from "../../vendor/preact.js";
import { NumberField, Search, TextField } from "./fields.js";
import { sum, whole } from "./figures.js";
import { unsavedPicks } from "./held.js";
import { PickList, pickLists, pickedIn } from "./pick-list.js";
import { Failure } from "./requests.js";

function whatIsMissing(all, players, left) {
  const short = all.find((list) => pickedIn(list, players).length < (list.picks ?? 1));
  if (!short)
    return left < 0 && `Your golfers cost ${whole(-left)} too much. Swap one for a cheaper one.`;
  const count = (short.picks ?? 1) - pickedIn(short, players).length;
  return `Pick ${counted(count, "more golfer")}${all.length > 1 ? ` from ${short.name}` : ""}.`;
}

const NO_GUESS = "Guess the winning score. The box is under the name, at the top.";
const GUESSES = Array.from({ length: 56 }, (_, step) => step - 40);
const toPar = (score) => (score ? `${Math.abs(score)} ${score < 0 ? "under" : "over"} par` : "Par");

/** To par it is a list, since a typed 12 could mean 12 under or 12 over. */
function Guess({ tournament, value, onChange }) {
  const label = "Tiebreak: guess the winning score";
  if (tournament.scoring === "stableford") {
    return html`<${NumberField} label="${label}, in points" required ...${{ value, onChange }} />`;
  }
  const scores = [...new Set([...GUESSES, value ?? 0])];
  const options = [["", "Choose…"], ...scores.map((score) => [score, toPar(score)])];
  const choose = (text) => onChange(text ? Number(text) : null);
  return html`
    <div class="fields">
      <${Select} label=${label} options=${options} value=${value ?? ""} onChange=${choose} />
    </div>
  `;
}

/** `onSave(body)` gives something once it is saved. `draftName` is where unsaved picks are kept. */
export function EntryForm({ pool, entry, draftName, nameLabel, sending, onSave, onCancel }) {
  const { rules, choices, tournament, nameOf } = pool;
  const [search, setSearch] = useState("");
  const [fault, setFault] = useState(null);
  const searchBox = useRef();
  const keep = (draft) => unsavedPicks.set(pool, { ...unsavedPicks.get(pool), [draftName]: draft });
  const { name, players = [], winning_score } = unsavedPicks.use(pool)[draftName] ?? entry ?? {};
  const change = (part) => {
    setFault(null);
    keep({ name, players, winning_score, ...part });
  };
  const [all, sought, picks] = [pickLists(choices), searchable(search), choices.picks];
  const priceOf =
    rules.salary_cap && ((id) => choices.golfers.find((each) => each.id === id)?.salary ?? 0);
  const left = priceOf ? rules.salary_cap - sum(players.map(priceOf)) : 0;

  const submit = async (event) => {
    event.preventDefault();
    const lacksGuess = choices.needs_guess && winning_score == null;
    const detail = whatIsMissing(all, players, left) || (lacksGuess && NO_GUESS);
    setFault(detail && { detail });
    if (detail || sending.busy) return;
    if (await onSave({ name: (name ?? entry.id).trim(), players, winning_score })) keep(undefined);
  };
  const setPlayers = (next) => {
    change({ players: next });
    if (!sought) return;
    setSearch("");
    searchBox.current.scrollIntoView();
  };
  const picked = (id) => html`
    <li key=${id}>
      <${Button}
        aria-label="Drop ${nameOf(id)}"
        onClick=${() => change({ players: players.filter((each) => each !== id) })}
      >
        ${nameOf(id)} ${entry?.withdrawn.includes(id) && html`<b class="tag">withdrew</b>`}
      <//>
    </li>
  `;
  const showsChances = !pool.locked && choices.rated;
  const picking = { players, setPlayers, sought, priceOf, left, showsChances };
  const nobody = !choices.golfers.some((golfer) => searchable(golfer.name).includes(sought));
  return html`
    <form class="form" onSubmit=${submit}>
      <${TextField}
        label=${nameLabel}
        required
        pattern=".*\\S.*"
        maxlength="100"
        value=${name ?? entry?.id}
        onChange=${(name) => change({ name })}
      />
      ${
        choices.needs_guess &&
        html`
          <${Guess}
            tournament=${tournament}
            value=${winning_score}
            onChange=${(winning_score) => change({ winning_score })}
          />
        `
      }
      <div ref=${searchBox}>
        <${Search} label="Find a golfer" value=${search} onChange=${setSearch} />
      </div>
      ${
        showsChances &&
        html`
          <p class="note">
            Beside each golfer is the chance of winning the
            tournament${priceOf ? ", and the price" : ""}.
          </p>
        `
      }
      ${all.map((list) => html`<${PickList} list=${list} ...${picking} />`)}
      ${nobody && html`<p class="note empty">No golfer in this tournament has that name.</p>`}
      <div class="save-bar">
        <${Failure} error=${fault || sending.error} />
        ${
          players.length > 0 &&
          html`<ul class="picked" aria-label="Picked">${players.map(picked)}</ul>`
        }
        <div class="actions">
          <span role="status">
            <b>${players.length}${picks && ` of ${picks}`} picked</b>
            ${
              priceOf &&
              html`
                <b class=${left < 0 ? "bad" : null}>
                  ${whole(Math.abs(left))} ${left < 0 ? "over" : "left"}
                </b>
              `
            }
          </span>
          ${
            onCancel &&
            html`<${Button} kind="plain" onClick=${() => (keep(undefined), onCancel())}>Cancel<//>`
          }
          <button class="button main">${sending.busy ? "Saving…" : "Save entry"}</button>
        </div>
      </div>
    </form>
  `;
}
