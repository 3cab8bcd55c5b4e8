// For a projector: turns a long board over, a screen at a time.

const SCREEN_MS = 8000;

setInterval(() => {
  if (!document.getElementById("rolls").checked) return;
  const atEnd = scrollY + innerHeight >= document.documentElement.scrollHeight - 1;
  scrollTo({ top: atEnd ? 0 : scrollY + 0.8 * innerHeight, behavior: "smooth" });
}, SCREEN_MS);
