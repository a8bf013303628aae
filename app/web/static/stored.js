// What the browser remembers: the reader's choices, and for this tab alone his key.
import { useEffect, useState } from "./vendor/preact.js";

function remembered(storage, name, fallback) {
  const listeners = new Set();
  let value = fallback;
  try {
    value = JSON.parse(window[storage].getItem(`cutline.${name}`)) ?? fallback;
  } catch {} // storage may be switched off, and then a choice lasts as long as the page
  return {
    get: () => value,
    set(next) {
      value = next;
      listeners.forEach((listener) => listener(next));
      try {
        window[storage].setItem(`cutline.${name}`, JSON.stringify(next));
      } catch {}
    },
    use() {
      const [, listener] = useState(value);
      useEffect(() => {
        listeners.add(listener);
        return () => listeners.delete(listener);
      }, []);
      return value;
    },
  };
}

export const oddsFormat = remembered("localStorage", "odds", "percent");
export const deadHeat = remembered("localStorage", "deadHeat", false);
export const favourites = remembered("localStorage", "favourites", []);
export const accessKey = remembered("sessionStorage", "key", "");
