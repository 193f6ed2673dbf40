// Calls a player back to the page when it is their turn: in the tab's title, and with a sound.

import { inputById } from "./elements.js";
import { say } from "./language.js";
import { moverSeat } from "./seats.js";
import { recall, remember } from "./storage.js";

/** The two notes of the chime: their pitch in hertz, and their start in seconds. */
const CHIME = [
  { pitch: 660, start: 0 },
  { pitch: 880, start: 0.15 },
];
const NOTE_SECONDS = 0.4;
const VOLUME = 0.25;
const LATEST_CHIME_MS = 5000;

/** @type {AudioContext | null} */
let audio = null;
let wasYourTurn = false;

/** Start the browser's audio if the visitor wants sound. A browser may wait for a touch first. */
async function startAudio() {
  if (!inputById("sound").checked) return;
  audio ??= new AudioContext();
  await audio.resume();
}

/** Play the two-note chime that announces a turn, if the visitor has switched the sound on. */
async function playChime() {
  const calledAt = performance.now();
  await startAudio();
  // If the browser waited for a touch, the visitor is back and needs no calling.
  const isTooLate = performance.now() - calledAt > LATEST_CHIME_MS;
  if (!audio || !inputById("sound").checked || isTooLate) return;
  for (const { pitch, start } of CHIME) {
    const time = audio.currentTime + start;
    const tone = new OscillatorNode(audio, { frequency: pitch });
    const loudness = new GainNode(audio);
    loudness.gain.setValueAtTime(VOLUME, time);
    loudness.gain.exponentialRampToValueAtTime(0.001, time + NOTE_SECONDS);
    tone.connect(loudness).connect(audio.destination);
    tone.start(time);
    tone.stop(time + NOTE_SECONDS);
  }
}

/** Set the switch for sound as the visitor left it, and make it play the chime when switched on. */
export function prepareSound() {
  const sound = inputById("sound");
  sound.checked = recall("sound") === "true";
  sound.onchange = () => {
    remember("sound", sound.checked);
    playChime();
  };
  addEventListener("click", startAudio);
  addEventListener("keydown", startAudio);
}

/**
 * Say in the tab's title whose turn it is, and play the chime if this visitor's turn has begun.
 * @param {import("./api").TableView | null} view With null, the title is the game's name alone.
 */
export function announceTurn(view) {
  const name = view && moverSeat(view)?.name;
  const isYourTurn = view?.is_your_turn ?? false;
  if (!name) document.title = say("title");
  else if (isYourTurn) document.title = `▶ ${say("your_turn", { name })} · ${say("title")}`;
  else document.title = `${say("their_turn", { name })} · ${say("title")}`;
  if (isYourTurn && !wasYourTurn) playChime();
  wasYourTurn = isYourTurn;
}
