// Stepping through a record: one of an upload's, or of a table's.

import { drawBoard } from "./board.js";
import { $, inputById, make, nameNode, showOnly } from "./elements.js";
import { canSay, joinWithAnd, say } from "./language.js";
import { addToLog } from "./log.js";
import { retrying } from "./notices.js";
import { ranking, verdict } from "./results.js";
import { hideReview, showReview } from "./review.js";
import { showRules } from "./rules.js";

/** @typedef {import("./api").Replay} Replay */
/** @typedef {import("./api").Frame} Frame */
/** @typedef {{ load: (part: "" | "/review") => Promise<any>, turn: number, keepTurn: (turn: number) => void }} Source */

/** @type {Source | null} */
let latest = null;

/** @param {Source} source */
export async function showReplay(source) {
  latest = source;
  $("about-game").replaceChildren();
  hideReview();
  showOnly("replay-facts");
  /** @type {Replay | null} */
  const replay = await retrying(
    () => source.load(""),
    $("about-game"),
    () => latest === source,
  );
  if (!replay) return;
  $("about-game").append(...about(replay));
  showRules(replay.rules);
  if (replay.noted_scores) return;
  showOnly("replay-facts", "table", "stepper", "log");
  step(source, replay);
  showReview(() => source.load("/review"), []);
}

/** @param {Replay} replay */
function about({ names, tags: { title, ...tags }, result, noted_scores, frames }) {
  const facts = Object.entries(tags).map(([tag, value]) =>
    say("fact", { what: canSay(`tag_${tag}`) ? say(`tag_${tag}`) : tag, value }),
  );
  return [
    make("h2", {}, nameNode(title ?? joinWithAnd(names))),
    make("small", {}, facts.join(" · ")),
    frames[0].comment && make("blockquote", {}, frames[0].comment),
    result ? make("p", {}, ...verdict(result, names)) : "",
    result && noted_scores ? ranking(result, names) : "",
  ];
}

/**
 * The table after the turn, with the dice that the turn ended on.
 * @param {Replay} replay @param {Frame} frame
 * @returns {import("./board.js").Position}
 */
function position({ names, worms }, frame) {
  /** @type {import("../../wire/view").TileView[]} */
  const tiles = Object.keys(worms)
    .map(Number)
    .map((number) => {
      const seat = frame.stacks.findIndex((stack) => stack.includes(number)),
        stack = frame.stacks[seat];
      const tile = { number, worms: worms[number] };
      if (stack)
        return { ...tile, place: "stack", seat, depth: stack.length - 1 - stack.indexOf(number) };
      return {
        ...tile,
        place: frame.grill.includes(number) ? "grill" : "face_down",
        seat: null,
        depth: null,
      };
    });
  const { kept, thrown, total, has_worm } = frame.dice;
  return {
    ...frame,
    names,
    tiles,
    total,
    has_worm,
    dice_left: 0,
    state: { player: frame.player, kept, thrown },
  };
}

/** @param {Source} source @param {Replay} replay */
function step(source, replay) {
  const last = replay.frames.length - 1,
    slider = inputById("turn");
  const showTurn = (/** @type {number} */ number, isOneOn = false) => {
    const frame = replay.frames[number],
      hasDice = Boolean(frame.dice.kept || frame.dice.thrown);
    slider.value = `${number}`;
    drawBoard(position(replay, frame), {
      happened: isOneOn
        ? frame.events.filter(({ type }) => type !== "rolled" && type !== "kept")
        : [],
      result: number === last ? replay.result : null,
      hasHouseRules: replay.house_rules.length > 0,
    });
    $("tray").hidden = !hasDice;
    $("status").prepend(`${say("after_turn", { number, last })} `);
    $("comment").textContent = frame.comment;
    $("comment").hidden = !(number && frame.comment);
    addToLog(frame.events, replay.names, true);
    const wasOnAButton = ["back", "next"].includes(document.activeElement?.id ?? "");
    inputById("back").disabled = number === 0;
    inputById("next").disabled = number === last;
    if (wasOnAButton && (number === 0 || number === last)) slider.focus();
  };
  const keepPlace = () => source.keepTurn(slider.valueAsNumber);
  slider.max = `${last}`;
  slider.oninput = () => showTurn(slider.valueAsNumber);
  slider.onchange = keepPlace;
  $("back").onclick = () => (showTurn(slider.valueAsNumber - 1), keepPlace());
  $("next").onclick = () => (showTurn(slider.valueAsNumber + 1, true), keepPlace());
  showTurn(source.turn);
  if (document.activeElement !== $("games")) $("next").focus({ preventScroll: true });
}
