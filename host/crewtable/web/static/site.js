// What all pages share: parts that the server keeps fresh, forms that stay, and shortcuts.

const alertBox = document.getElementById("alert");
const saidBox = document.getElementById("said");
const REFRESH_MS = 2000;
const words = document.querySelector(".messages").dataset;
const NO_SERVER = words.noServer;

// A page keeps its language, whatever another tab chooses meanwhile.
function inOwnLanguage(address) {
  const url = new URL(address, location.href);
  url.searchParams.delete("lang");
  url.searchParams.set("in", document.documentElement.lang);
  return url;
}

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
    source = new EventSource(inOwnLanguage(url));
    source.onopen = () => (alertBox.textContent = "");
    source.onmessage = (event) => show(JSON.parse(event.data));
    source.onerror = () => {
      const refused = source.readyState === EventSource.CLOSED;
      alertBox.textContent = refused ? words.refused : NO_SERVER;
    };
  };
  document.addEventListener("visibilitychange", tune);
  tune();
}

// The answer's text, and where it sends the browser. Null if it failed, which the alert then says.
async function request(url, options) {
  const response = await fetch(url, options).catch(() => null);
  const text = (await response?.text().catch(() => null)) ?? null;
  if (response?.ok && text !== null) return { text, next: response.headers.get("location") };
  alertBox.textContent = text ?? NO_SERVER;
  return null;
}

for (const element of document.querySelectorAll("[data-events]")) follow(element.dataset.events);
for (const element of document.querySelectorAll("[data-load]")) {
  request(element.dataset.load).then((answer) => fill(element, answer?.text ?? ""));
}

// Results arrive through other programs, so a board asks for itself again. Elements with
// data-refresh follow whole; those with data-follows only in these attributes, and keep their input.
const FOLLOWED = ["hidden", "disabled", "value", "class"];
const followers = [...document.querySelectorAll("[data-refresh], [data-follows]")];
const lastHtml = new Map(followers.map((element) => [element, element.innerHTML]));

// Whoever fills in a form has accepted the choices that it came with.
const begunForms = new WeakSet();
addEventListener("input", ({ target }) => target.form && begunForms.add(target.form));
addEventListener("reset", ({ target }) => begunForms.delete(target));

function renew(element, now) {
  for (const name of FOLLOWED) {
    if (now.hasAttribute(name)) element.setAttribute(name, now.getAttribute(name));
    else element.removeAttribute(name);
  }
  const isInUse = element.querySelector("details[open]");
  if (!("refresh" in element.dataset) || isInUse || lastHtml.get(element) === now.innerHTML) return;
  lastHtml.set(element, now.innerHTML);
  // A choice stays even if it is no longer on offer, so that no other is sent in its place.
  const isBegun = element.required && begunForms.has(element.form);
  const chosen = [...(element.selectedOptions ?? [])].find((it) => isBegun || !it.defaultSelected);
  show({ [element.id]: now.innerHTML });
  if (!chosen) return;
  chosen.defaultSelected = false;
  if (![...element.options].some((option) => option.value === chosen.value)) element.add(chosen);
  element.value = chosen.value;
}

let latestRefresh = 0;
async function refresh() {
  const mine = ++latestRefresh;
  const answer = await request(inOwnLanguage(location.href));
  if (answer === null || mine !== latestRefresh) return;
  if (alertBox.textContent === NO_SERVER) alertBox.textContent = "";
  const page = new DOMParser().parseFromString(answer.text, "text/html");
  for (const element of followers) {
    const now = page.getElementById(element.id);
    if (!now) return location.reload(); // this address leads to another page now
    renew(element, now);
  }
}
async function keepFresh() {
  if (!document.hidden) await refresh();
  setTimeout(keepFresh, REFRESH_MS);
}
if (followers.length) setTimeout(keepFresh, REFRESH_MS);

// What a form did outlasts the step to another page, and a click puts it away.
saidBox.textContent = sessionStorage.getItem("said") ?? "";
sessionStorage.removeItem("said");
for (const box of [saidBox, alertBox]) box.addEventListener("click", () => (box.textContent = ""));

async function sendOnce(form, body) {
  form.inert = true;
  saidBox.textContent = words.working;
  const answer = await request(form.getAttribute("action"), { method: "POST", body });
  saidBox.textContent = answer?.text ?? "";
  if (answer?.next) {
    sessionStorage.setItem("said", answer.text);
    return location.assign(answer.next);
  }
  if (alertBox.textContent === NO_SERVER) {
    alertBox.textContent = words.noAnswer;
  } else if (answer) {
    form.reset();
    form.closest("details")?.removeAttribute("open");
  }
  if (followers.length) await refresh();
  form.inert = false;
}

// The second half of a double click would send a form again, or land on what has taken its place.
addEventListener("click", (event) => {
  const form = event.target.closest("button")?.form;
  if (event.detail > 1 && form && form.dataset.stay !== "") event.preventDefault();
});

// One at a time, so that quick presses arrive in their order.
let sending = Promise.resolve();
addEventListener("submit", (event) => {
  const form = event.target;
  if (!("stay" in form.dataset)) return;
  event.preventDefault();
  const data = new FormData(form, event.submitter);
  const body = form.enctype === "multipart/form-data" ? data : new URLSearchParams(data);
  alertBox.textContent = "";
  if (form.dataset.stay === "once") sendOnce(form, body);
  else sending = sending.then(() => request(form.getAttribute("action"), { method: "POST", body }));
});

addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || event.repeat) return;
  if (event.target.matches("select, textarea, input:not([type=checkbox])")) return;
  document.querySelector(`[aria-keyshortcuts="${CSS.escape(event.key)}" i]`)?.click();
});
