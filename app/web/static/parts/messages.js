// What stands in for a view that cannot be shown yet.
import { accessKey } from "../stored.js";
import { html, useEffect } from "../vendor/preact.js";

export function useTitle(...parts) {
  const title = [...parts, "Cutline"].filter(Boolean).join(" · ");
  useEffect(() => void (document.title = title), [title]);
}

export function Message({ title, children }) {
  useTitle(title);
  return html`<section class="message">
    <h1>${title}</h1>
    <div>${children}</div>
  </section>`;
}

function KeyForm() {
  const submit = (event) => {
    event.preventDefault();
    accessKey.set(new FormData(event.target).get("key").trim());
  };
  return html`
    <${Message} title="This server needs a key">
      <p role="status">
        ${accessKey.use() ? "That key was not accepted." : "Its tournaments are private."}${" "} A
        key that may read is enough. It is kept until this tab is closed.
      </p>
      <form class="controls" onSubmit=${submit}>
        <label
          >Key
          <input name="key" type="password" required pattern="\\s*[ -~]+\\s*" autocomplete="off"
        /></label>
        <button>Open</button>
      </form>
    <//>
  `;
}

export function Refusal({ status, detail }) {
  if (status === 401) return html`<${KeyForm} />`;
  return html`<p class="notice" role="alert">${detail}</p>`;
}

/** Its child is a function of the reply's data. */
export function Awaited({ reply: { data, error }, children }) {
  if (!data && !error) return html`<p class="note waiting">Loading…</p>`;
  return html`${error && html`<${Refusal} ...${error} />`}${data && children(data)}`;
}
