// From an address for sharing, on to its page. Any secret is in the fragment.
const secret = location.hash.slice(1);
location.replace(document.querySelector("a").href + (secret && `?${secret}`));
