// What all pages share: parts that the server keeps fresh, forms that stay, and shortcuts.

const alertBox = document.getElementById("alert");
const REFRESH_MS = 2000;
const NO_SERVER = "No connection to crewtable serve.";

// Keeps the keyboard's place: on the same button, or on the one that took its place.
function fill(part, html) {
  const controls = () => [...part.querySelectorAll("button:enabled, a[href]")];
  const focused = document.activeElement;
  const place = controls().indexOf(focused);
  part.innerHTML = html;
  if (place >= 0) {
    const now = controls();
    const same = now.find((control) => control.value && control.value === focused.value);
    (same ?? now[Math.min(place, now.length - 1)])?.focus({ preventScroll: true });
  }
}

// A click needs the same element under the pointer from press to release.
let pressed = null;
const heldBack = new Map();
addEventListener("pointerdown", (event) => (pressed = event.target.closest("button, a")));
for (const name of ["pointerup", "pointercancel"]) {
  addEventListener(name, () =>
    setTimeout(() => {
      pressed = null;
      for (const [part, html] of heldBack) fill(part, html);
      heldBack.clear();
    }),
  );
}

function show(parts) {
  for (const [id, html] of Object.entries(parts)) {
    const part = document.getElementById(id);
    if (part?.contains(pressed)) heldBack.set(part, html);
    else if (part) fill(part, html);
  }
}

// A hidden tab hangs up, since a browser has only six connections for a site.
function follow(url) {
  let source = null;
  const tune = () => {
    source?.close();
    if (document.hidden) return;
    source = new EventSource(url);
    source.onopen = () => (alertBox.textContent = "");
    source.onmessage = (event) => show(JSON.parse(event.data));
    source.onerror = () => {
      const refused = source.readyState === EventSource.CLOSED;
      alertBox.textContent = refused ? "The server refused this page. Reload it." : NO_SERVER;
    };
  };
  document.addEventListener("visibilitychange", tune);
  tune();
}

async function request(url, options) {
  const response = await fetch(url, options).catch(() => null);
  const text = response ? await response.text() : NO_SERVER;
  if (!response?.ok) alertBox.textContent = text;
  return response?.ok ? text : null;
}

for (const element of document.querySelectorAll("[data-events]")) follow(element.dataset.events);
for (const element of document.querySelectorAll("[data-load]")) {
  request(element.dataset.load).then((html) => fill(element, html ?? ""));
}

// Results arrive through other programs, so a board asks for itself again.
const fresh = document.querySelector("[data-refresh]");
let freshHtml = fresh?.innerHTML;
async function refresh() {
  const page = await request(location.href);
  if (page === null) return;
  if (alertBox.textContent === NO_SERVER) alertBox.textContent = "";
  const html = new DOMParser().parseFromString(page, "text/html").getElementById(fresh.id).innerHTML;
  if (html !== freshHtml) show({ [fresh.id]: (freshHtml = html) });
}
async function keepFresh() {
  if (!document.hidden) await refresh();
  setTimeout(keepFresh, REFRESH_MS);
}
if (fresh) setTimeout(keepFresh, REFRESH_MS);

// One at a time, so that quick presses arrive in their order.
let sending = Promise.resolve();
addEventListener("submit", (event) => {
  const form = event.target;
  if (!("stay" in form.dataset)) return;
  event.preventDefault();
  const body = new URLSearchParams(new FormData(form, event.submitter));
  const once = form.dataset.stay === "once";
  form.inert = once; // against a double click
  alertBox.textContent = "";
  sending = sending.then(async () => {
    const answer = await request(form.getAttribute("action"), { method: "POST", body });
    form.inert = false;
    if (!once || answer === null) return;
    form.reset();
    await refresh();
  });
});

addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || event.repeat) return;
  if (event.target.matches("select, textarea, input:not([type=checkbox])")) return;
  document.querySelector(`[aria-keyshortcuts="${CSS.escape(event.key)}" i]`)?.click();
});
