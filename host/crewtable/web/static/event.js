// For a projector: turns a long board over, a screen at a time.

const SCREEN_MS = 8000;
const TYPING_MS = 400;

setInterval(() => {
  if (!document.getElementById("rolls")?.checked) return;
  const atEnd = scrollY + innerHeight >= document.documentElement.scrollHeight - 1;
  scrollTo({ top: atEnd ? 0 : scrollY + 0.8 * innerHeight, behavior: "smooth" });
}, SCREEN_MS);

// Shows how a list of crews is read, while it is picked or typed.
for (const fields of document.querySelectorAll("[data-checks]")) {
  const checked = fields.querySelector("#checked");
  let timer = null;
  let latest = 0;
  const check = async () => {
    const mine = ++latest;
    const options = { method: "POST", body: new FormData(fields.form) };
    const response = await fetch(fields.dataset.checks, options).catch(() => null);
    const text = response ? await response.text() : fields.dataset.unchecked;
    if (mine === latest) checked[response?.ok ? "innerHTML" : "textContent"] = text;
  };
  const forget = () => {
    clearTimeout(timer);
    latest++;
    checked.replaceChildren();
  };
  fields.addEventListener("input", (event) => {
    if (event.target.matches("[type=file], textarea")) forget(); // with the columns picked for it
    clearTimeout(timer);
    timer = setTimeout(check, event.target.matches("textarea") ? TYPING_MS : 0);
  });
  fields.form.addEventListener("reset", forget);
}
