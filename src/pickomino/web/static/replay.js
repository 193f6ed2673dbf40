// Stepping through an uploaded record. The browser's history holds it, so it survives a reload.

import { drawBoard } from "./board.js";
import { addToLog } from "./log.js";
import { $, canSay, control, listed, make, nameNode, persistently, Refusal, say, show } from "./page.js";
import { hideReview, showReview } from "./review.js";
import { showRules } from "./rules.js";
import { ask } from "./server.js";

/** @typedef {import("./api").Replay} Replay */
/** @typedef {import("./api").Frame} Frame */
/** @typedef {{ bytes: ArrayBuffer, games: import("./api").Listed[], game: number, turn: number }} Upload */

const MAX_UPLOAD_KIB = 256;

/** @type {Upload | null} */
let latest = null;

/** @param {File} file @returns {Promise<Upload>} */
export async function loadUpload(file) {
  if (file.size > 1024 * MAX_UPLOAD_KIB) {
    throw new Refusal("request_entity_too_large", say("refused_request_entity_too_large", { limit: MAX_UPLOAD_KIB }));
  }
  const bytes = await file.arrayBuffer(), { games } = await ask("replay/games", bytes);
  if (games.length < 2) await ask("replay", bytes); // With no other game to choose, a fault ends it here.
  return { bytes, games, game: 1, turn: 0 };
}

/** @param {Upload} upload */
export async function showUpload(upload) {
  const { bytes, games } = (latest = upload), which = { game: `${upload.game}` }, choice = control("games");
  history.replaceState(upload, "");
  choice.replaceChildren(...games.map(({ number, names, tags }) =>
    new Option(`${number}. ${[tags.title, tags.date, listed(names)].filter(Boolean).join(" · ")}`, `${number}`)));
  choice.value = which.game;
  choice.onchange = () => showUpload({ ...upload, game: Number(choice.value), turn: 0 });
  $("game-choice").hidden = games.length < 2;
  $("about-game").replaceChildren();
  hideReview();
  show("upload-facts");
  /** @type {Replay | null} */
  const replay = await persistently(() => ask("replay", bytes, which), $("about-game"), () => latest === upload);
  if (!replay) return;
  $("about-game").append(...about(replay));
  showRules(replay.rules);
  if (replay.noted_scores) return;
  show("upload-facts", "table", "stepper", "log");
  step(upload, replay);
  showReview(() => ask("replay/review", bytes, which), []);
}

/** @param {Replay} replay */
function about({ names, tags: { title, ...tags }, noted_scores, frames }) {
  const facts = Object.entries(tags).map(([tag, text]) => `${canSay(`tag_${tag}`) ? say(`tag_${tag}`) : tag}: ${text}`);
  const scores = (noted_scores ?? []).map((count, seat) => make("p", {}, nameNode(names[seat]), `: ${say("worms", { count })}`));
  return [
    make("h2", {}, nameNode(title ?? listed(names))),
    make("small", {}, facts.join(" · ")),
    frames[0].comment && make("blockquote", {}, frames[0].comment),
    ...scores,
  ];
}

/**
 * The table after the turn, with the dice that the turn ended on.
 * @param {Replay} replay @param {Frame} frame
 * @returns {import("./board.js").Position}
 */
function position({ names, worms }, frame) {
  /** @type {import("../../wire/view").TileView[]} */
  const tiles = Object.keys(worms).map(Number).map((number) => {
    const seat = frame.stacks.findIndex((stack) => stack.includes(number)), stack = frame.stacks[seat];
    const tile = { number, worms: worms[number] };
    if (stack) return { ...tile, place: "stack", seat, depth: stack.length - 1 - stack.indexOf(number) };
    return { ...tile, place: frame.grill.includes(number) ? "grill" : "face_down", seat: null, depth: null };
  });
  const { kept, thrown, total, has_worm } = frame.dice;
  return { ...frame, names, tiles, total, has_worm, dice_left: 0, state: { player: frame.player, kept, thrown } };
}

/** @param {Upload} upload @param {Replay} replay */
function step(upload, replay) {
  const last = replay.frames.length - 1, slider = control("turn");
  const showTurn = (/** @type {number} */ number, isOneOn = false) => {
    const frame = replay.frames[number], hasDice = Boolean(frame.dice.kept || frame.dice.thrown);
    slider.value = `${number}`;
    drawBoard(position(replay, frame), {
      happened: isOneOn ? frame.events.filter((event) => "tile" in event) : [],
      resigned: number === last ? replay.resigned : null,
    });
    $("tray").hidden = !hasDice;
    $("status").prepend(`${say("after_turn", { number, last })} `);
    $("comment").textContent = frame.comment;
    $("comment").hidden = !(number && frame.comment);
    addToLog(frame.events, replay.names, true);
    const wasOnAButton = ["back", "next"].includes(document.activeElement?.id ?? "");
    control("back").disabled = number === 0;
    control("next").disabled = number === last;
    if (wasOnAButton && (number === 0 || number === last)) slider.focus();
  };
  const keepPlace = () => history.replaceState({ ...upload, turn: slider.valueAsNumber }, "");
  slider.max = `${last}`;
  slider.oninput = () => showTurn(slider.valueAsNumber);
  slider.onchange = keepPlace;
  $("back").onclick = () => (showTurn(slider.valueAsNumber - 1), keepPlace());
  $("next").onclick = () => (showTurn(slider.valueAsNumber + 1, true), keepPlace());
  showTurn(upload.turn);
  if (document.activeElement !== $("games")) $("next").focus({ preventScroll: true });
}
