// The virtual table's piezo, and arrow keys within a hand.

const piezo = document.getElementById("piezo");
const sound = document.getElementById("sound");
const VOLUME = 0.04;
let voice = null;

function sing() {
  if (!voice) return;
  const hz = sound.checked && !document.hidden ? Number(piezo.textContent) : 0;
  voice.tone.frequency.value = hz;
  voice.volume.gain.value = hz ? VOLUME : 0;
}

sound.addEventListener("change", () => {
  if (!voice) {
    const audio = new AudioContext();
    voice = { tone: new OscillatorNode(audio, { type: "square" }), volume: new GainNode(audio) };
    voice.tone.connect(voice.volume).connect(audio.destination);
    voice.tone.start();
  }
  sing();
});
new MutationObserver(sing).observe(piezo, { childList: true });
document.addEventListener("visibilitychange", sing);

addEventListener("keydown", (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!step || event.altKey || event.metaKey || event.target.matches("select")) return;
  const cards = [...document.querySelectorAll("#hands button:enabled")];
  const place = cards.indexOf(document.activeElement);
  cards.at(place < 0 ? 0 : (place + step) % cards.length)?.focus();
});
