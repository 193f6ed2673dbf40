// Stepping through an uploaded record.

import { ask } from "./api.js";
import { addToLog, drawBoard } from "./board.js";
import { $, say } from "./page.js";

const MAX_UPLOAD = 256 * 1024;

// A frame in the shape of a view, as far as the board needs it.
function asView({ names, worms }, frame) {
  const tiles = Object.keys(worms).map(Number).map((number) => {
    const seat = frame.stacks.findIndex((stack) => stack.includes(number));
    const place = seat >= 0 ? "stack" : frame.grill.includes(number) ? "grill" : "face_down";
    return { number, worms: worms[number], place, seat, depth: frame.stacks[seat]?.toReversed().indexOf(number) };
  });
  return { ...frame, names, tiles, state: frame, has_worm: frame.kept.includes("W") };
}

export async function loadReplay(file) {
  if (file.size > MAX_UPLOAD) throw new Error(say("too_large", { limit: MAX_UPLOAD / 1024 }));
  return ask("replay", file);
}

export function showReplay(replay) {
  const last = replay.frames.length - 1;
  const showTurn = (number) => {
    $("turn").value = number;
    drawBoard(asView(replay, replay.frames[number]), {});
    $("status").prepend(`${say("after_turn", { number, last })} `);
    addToLog(replay.frames[number].log, { afresh: true });
    const wasOnAButton = [$("back"), $("next")].includes(document.activeElement);
    $("back").disabled = number === 0;
    $("next").disabled = number === last;
    if (wasOnAButton && (number === 0 || number === last)) $("turn").focus();
  };
  for (const id of ["settings", "hints", "review", "rematch", "offline"]) $(id).hidden = true;
  $("rules-in-force").textContent = "";
  $("stepper").hidden = false;
  $("turn").max = last;
  $("turn").oninput = () => showTurn($("turn").valueAsNumber);
  $("back").onclick = () => showTurn($("turn").valueAsNumber - 1);
  $("next").onclick = () => showTurn($("turn").valueAsNumber + 1);
  showTurn(0);
  $("next").focus();
}
