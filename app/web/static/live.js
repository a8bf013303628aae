// The subscription: the latest snapshot, and how far it can be trusted.
import { route } from "./api.js";
import { accessKey } from "./stored.js";
import { useLayoutEffect, useState } from "./vendor/preact.js";

const SILENCE_SECONDS = 40; // the server's heartbeats come every 15
const LONGEST_WAIT_SECONDS = 8;
const REFUSALS = [401, 403, 404, 422];

function withChanges(held, { type, since, changes, order, ...fields }) {
  const players = new Map(held.players.map((player) => [player.id, player]));
  for (const [id, moved] of Object.entries(changes))
    players.set(id, { ...players.get(id), ...moved });
  return {
    ...held,
    ...fields,
    players: (order ?? [...players.keys()]).map((id) => players.get(id)),
  };
}

function withMessage(state, message) {
  if (message.type === "heartbeat") {
    const { market_status, suspension, data_age, stale } = message;
    const turned = state.snapshot && state.snapshot.suspension !== suspension;
    const snapshot = turned ? { ...state.snapshot, market_status, suspension } : state.snapshot;
    return { ...state, snapshot, age: data_age, stale };
  }
  if (message.type === "changes") {
    return { ...state, snapshot: withChanges(state.snapshot, message) };
  }
  return { snapshot: message, connected: true, stale: state.stale, age: state.age };
}

/** A key goes as a subprotocol, since proxies log addresses. Few characters are allowed there. */
const asToken = (key) => encodeURIComponent(key).replaceAll("(", "%28").replaceAll(")", "%29");

/** Each connection starts from a whole snapshot, so a restored or replaced server is no trouble. */
export function subscribe(path, update, receive, secret) {
  const url = new URL(path, document.baseURI);
  url.protocol = url.protocol.replace("http", "ws");
  let [socket, timer, failures] = [null, 0, 0];
  const after = (seconds, action) => {
    clearTimeout(timer);
    timer = setTimeout(action, seconds * 1000);
  };
  const close = () => {
    clearTimeout(timer);
    socket.onclose = socket.onmessage = null;
    socket.close();
  };
  const lost = ({ code, reason } = {}) => {
    close();
    const status = code - 4000;
    if (REFUSALS.includes(status)) {
      update(() => ({ error: { status, detail: reason, hadKey: !!secret } }));
      if (status !== 404) return; // but a tournament may yet be created
    }
    update((state) => ({ ...state, connected: false, stale: false }));
    const longest = Math.min(LONGEST_WAIT_SECONDS, 2 ** failures++ / 2);
    after((longest * (1 + Math.random())) / 2, open); // so that a crowd does not return as one
  };
  const open = () => {
    socket = new WebSocket(url, secret ? ["bearer", asToken(secret)] : []);
    socket.onclose = lost;
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      failures = 0;
      after(SILENCE_SECONDS, lost);
      update((state) => receive(state, message));
    };
    after(SILENCE_SECONDS, lost);
  };
  open();
  return close;
}

/** Gives `{snapshot, connected, stale, age, error}`. `stale` and `age` are the last heartbeat's. */
export function useLive(id, deadHeat) {
  const [state, update] = useState({});
  const key = accessKey.use();
  useLayoutEffect(() => {
    const query = { compact: true, decimals: 5, dead_heat: deadHeat };
    return subscribe(route(id, "live", query), update, withMessage, key);
  }, [id, deadHeat, key]);
  return state;
}
