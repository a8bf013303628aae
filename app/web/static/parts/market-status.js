// Why the markets are suspended, for a heading.
import { html } from "../vendor/preact.js";

const CAUSES = {
  cancelled: "for good",
  operator: "by the operator",
  play: "while play is suspended",
  stale: "while scores are out of date",
};

export function MarketStatus({ snapshot: { market_status, suspension } }) {
  if (market_status !== "suspended") return null;
  return html`<b class="tag">Markets suspended ${CAUSES[suspension]}</b>`;
}
