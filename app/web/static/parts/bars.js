// Small figures that are plain HTML, so that each value is also there as text.
import { percent, scoreText, signed } from "../format.js";
import { total } from "../standing.js";
import { html } from "../vendor/preact.js";

const MOST_LABELS = 10;
const FEWEST_COLUMNS = 5;

/** A distribution, from `{label, chance}`. Where columns are many, only some are labelled. */
export function Columns({ label, columns }) {
  const most = Math.max(...columns.map(({ chance }) => chance));
  const mode = columns.findIndex(({ chance }) => chance === most);
  const every = Math.ceil(columns.length / MOST_LABELS);
  const column = ({ label, chance }, index) => html`
    <li class=${index === mode ? "likeliest" : null} title="${label}: ${percent(chance)}">
      <span class=${(index - mode) % every ? "unseen" : "tick"}>${label}</span>
      <span class="column" style=${{ height: `${(70 * chance) / most}%` }} />
      <span class=${every > 1 && index !== mode ? "unseen" : "value"}>${percent(chance, 0)}</span>
    </li>
  `;
  return html`
    <ol class="columns" aria-label=${label}>
      ${columns.map(column)}
    </ol>
  `;
}

/** A distribution of scores, from `[score, chance]`, the best first and without its thin tails. */
export function ScoreColumns({ label, chances, scoring }) {
  const chanceOf = new Map(chances);
  const most = Math.max(...chanceOf.values());
  const shown = chances.filter(([, chance]) => chance >= most / 50).map(([score]) => score);
  const margin = shown.length < FEWEST_COLUMNS ? Math.ceil((FEWEST_COLUMNS - shown.length) / 2) : 0;
  const [low, high] = [Math.min(...shown) - margin, Math.max(...shown) + margin];
  const columns = Array.from({ length: high - low + 1 }, (_, step) => {
    const score = scoring === "stableford" ? high - step : low + step;
    return { label: scoreText(score, scoring), chance: chanceOf.get(score) ?? Number.MIN_VALUE };
  });
  return html`<${Columns} label=${label} columns=${columns} />`;
}

export function CutLine({ snapshot: { cut_line, scoring } }) {
  const chances = cut_line.map((line) => [total(line), line.probability]);
  return html`
    <section>
      <h2>Where the cut will fall</h2>
      <p class="note">The chance that each score is the worst to play on.</p>
      <${ScoreColumns} label="Cut line" chances=${chances} scoring=${scoring} />
    </section>
  `;
}

/** A signed figure, with a bar to the left or right of centre. `reach` fills its half. */
export function Swing({ value, reach, decimals = 2, upIsGood = true }) {
  const width = `${50 * Math.min(1, Math.abs(value) / reach)}%`;
  const kind = `${value < 0 ? "left" : "right"} ${value > 0 === upIsGood ? "good" : "bad"}`;
  return html`
    <span class="swing">
      <span class="figure">${signed(value, decimals)}</span>
      <span class="track">
        ${!!value && html`<span class=${kind} style=${{ width }} />`}
      </span>
    </span>
  `;
}
