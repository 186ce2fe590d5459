// The game master's words, with a chime.
const NOTES_HZ = [880, 1320];
const LONG = 90;

const banner = document.getElementById("message");
const audio = new (window.AudioContext || window.webkitAudioContext)();
let saidAt;

function chime() {
  // A browser may be silent until somebody has touched the page, and would then play all that it had missed.
  if (audio.state !== "running") return;
  NOTES_HZ.forEach((frequency, place) => {
    const [tone, volume, start] = [audio.createOscillator(), audio.createGain(), audio.currentTime + 0.18 * place];
    tone.frequency.value = frequency;
    volume.gain.setValueAtTime(0.3, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 1);
    tone.connect(volume);
    volume.connect(audio.destination);
    tone.start(start);
    tone.stop(start + 1);
  });
}

export function showMessage(said) {
  const [before, at] = [saidAt, said && `${said.at} ${said.text}`];
  if (at === before) return;
  saidAt = at;
  banner.textContent = said ? said.text : "";
  banner.classList.toggle("long", banner.textContent.length > LONG);
  if (said && before !== undefined) chime();
}

for (const touch of ["click", "keydown"]) addEventListener(touch, () => audio.resume());
