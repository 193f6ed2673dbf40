// The replay of one game, from an uploaded file or from a table. It steps from moment to moment,
// and keeps the current one in the page's address as `ply`.

import { linkToBoard } from "./analysis-address.js";
import { drawPosition } from "./board.js";
import { $, make, nameNode, showOnly } from "./elements.js";
import { asSentence, canSay, joinWithAnd, say, sayWithNodes } from "./language.js";
import { eventLine } from "./log.js";
import { retrying } from "./notices.js";
import { eventsBefore, makeMoveList } from "./replay-moves.js";
import { makeStepper } from "./replay-stepper.js";
import { changeAddress } from "./replay-storage.js";
import { outcomeText, ranking } from "./results.js";
import { mistakeCard } from "./review-mistakes.js";
import { fillWithReview } from "./review.js";
import { showRules } from "./rules.js";

/** @typedef {import("./api").Replay} Replay */
/** @typedef {import("./replay-stepper.js").Step} Step */
/** What a moment means by leaving a key out. */
const EMPTY_DETAILS = {
  kept: "",
  thrown: "",
  total: 0,
  has_worm: false,
  total_rules: [],
  statuses: [],
};

/**
 * One moment of the game, by the number of its turn and its place in that turn.
 * @typedef {{ turn: number, index: number, ply: number, endsTurn: boolean }} Stop
 */

/** The parts of the replay's screen. The first is for the controls of an uploaded file. */
const fileControls = make("div", { id: "replay-file", class: "stack" });
const aboutGame = make("div", { id: "about-game", class: "stack" });
const gameScreen = make("div", { id: "replay-game", class: "study" });

/** Counts the calls of `showReplayScreen`, so that an answer for an earlier game can be dropped. */
let timesShown = 0;
/**
 * Takes a step in the game that is shown.
 * @type {(step: Step) => void}
 */
let takeStep = () => {};
const stepper = makeStepper(
  ["step_first", "turn_back", "step_back", "step_forward", "turn_forward", "step_last"],
  (step) => takeStep(step),
);

/** Show an empty replay screen, and return its element for an uploaded file's controls. */
export function showReplayScreen() {
  timesShown += 1;
  aboutGame.replaceChildren();
  gameScreen.replaceChildren();
  // The file's controls are left in place, since one of them may have the focus.
  if (!fileControls.isConnected) {
    $("replay").append(make("div", { id: "replay-heading" }, fileControls, aboutGame), gameScreen);
  }
  showOnly("replay");
  return fileControls;
}

/**
 * Fetch a recorded game, and show its replay at the URL's `ply`, followed by its review.
 * @param {(part: "" | "/review") => Promise<any>} load Fetches the replay if it is given "", and
 *   the review if it is given "/review".
 */
export async function showReplay(load) {
  showReplayScreen();
  const timesShownAtStart = timesShown;
  const isWanted = () => timesShown === timesShownAtStart;
  aboutGame.append(say("loading_game"));
  /** @type {Replay | null} */
  const replay = await retrying(() => load(""), aboutGame, isWanted);
  if (!replay) return;
  aboutGame.append(...describeGame(replay));
  showRules(replay.rules);
  if (replay.noted_scores) return;

  const { goToPly, markMistakes, reviewPanel } = drawGame(replay);
  const review = await fillWithReview(reviewPanel, {
    load: () => load("/review"),
    ownSeats: [],
    isWanted,
    goTo(ply) {
      goToPly(ply);
      $("replay-board").scrollIntoView({ block: "nearest" });
    },
  });
  if (review) markMistakes(review);
}

/**
 * Return the elements that head a replay: the game's title, tags, comment and outcome.
 * @param {Replay} replay
 */
function describeGame({ names, tags: { title, ...tags }, result, noted_scores, frames }) {
  const facts = Object.entries(tags).map(([tag, value]) =>
    say("fact", { what: canSay(`tag_${tag}`) ? say(`tag_${tag}`) : tag, value }),
  );
  const { comment } = frames[0];
  return [
    make("h2", {}, nameNode(title ?? joinWithAnd(names))),
    make("small", {}, facts.join(" · ")),
    result ? make("p", {}, outcomeText(result)) : "",
    comment ? make("blockquote", {}, comment) : "",
    result && noted_scores ? ranking(result, names) : "",
  ];
}

/**
 * Return each point at which a replay can stop, in order: the start, throws, keeps and turn ends.
 * @param {Replay} replay
 * @returns {Stop[]}
 */
const stopsOf = ({ frames }) =>
  frames.flatMap(({ moments }, turn) =>
    moments.map(({ ply }, index) => ({ turn, index, ply, endsTurn: index === moments.length - 1 })),
  );

/**
 * Return the index in `stops` that a replay's button leads to, never past the first or the last.
 * @param {Stop[]} stops Every point at which the replay can stop, in order.
 * @param {number} from The index of the current stop.
 * @param {Step} step Goes to the first or last stop, one stop back or forward, or to the previous
 *   or next end of a turn.
 */
function stopAfter(stops, from, step) {
  const last = stops.length - 1;
  if (step === "step_first") return 0;
  if (step === "step_last") return last;
  const direction = step === "step_back" || step === "turn_back" ? -1 : 1;
  const isByTurn = step === "turn_back" || step === "turn_forward";
  let to = Math.min(Math.max(from + direction, 0), last);
  while (isByTurn && !stops[to].endsTurn) to += direction;
  return to;
}

/**
 * Return the tiles, dice, scores and mover at one point of a replay, ready to be drawn as a board.
 * @param {Replay} replay
 * @param {Stop} stop The turn's number, and the index of the throw, keep or ending within it.
 * @returns {import("./board.js").Position}
 */
function positionAt({ names, worms, frames }, { turn, index, endsTurn }) {
  // Until a turn ends, the tiles lie as the turn before it left them.
  const { grill, stacks, player, scores, winners } = frames[endsTurn ? turn : turn - 1];
  const moment = { ...EMPTY_DETAILS, ...frames[turn].moments[index] };
  /** @type {import("../../wire/view").TileView[]} */
  const tiles = Object.keys(worms).map((key) => {
    const tile = { number: Number(key), worms: worms[key] };
    const seat = stacks.findIndex((stack) => stack.includes(tile.number));
    if (seat >= 0) {
      const depth = stacks[seat].length - 1 - stacks[seat].indexOf(tile.number);
      return { ...tile, place: "stack", seat, depth };
    }
    const place = grill.includes(tile.number) ? "grill" : "face_down";
    return { ...tile, place, seat: null, depth: null };
  });
  const state = { player, kept: moment.kept, thrown: moment.thrown };
  return { ...moment, names, scores, winners, tiles, state };
}

/**
 * Return the texts and nodes of a replay's headline: the turn's number, and who is to move or won.
 * @param {Replay} replay
 * @param {Stop} stop The point of the game that is shown.
 */
function headlineAt(replay, stop) {
  const last = replay.frames.length - 1;
  const { kept, thrown, player } = positionAt(replay, stop).state;
  // The record of an unfinished game may stop in the middle of a turn.
  const isAfterTurn = stop.endsTurn && !(stop.turn > 0 && (kept || thrown));
  const when = isAfterTurn ? "after_turn" : "during_turn";
  const words = say(stop.turn === 0 ? "before_first_turn" : when, { number: stop.turn, last });
  const place = make("span", { class: "place" }, words);
  if (replay.result && stop.endsTurn && stop.turn === last) {
    return [place, " ", outcomeText(replay.result)];
  }
  return [place, " ", ...sayWithNodes("their_turn", { name: nameNode(replay.names[player]) })];
}

/**
 * Return an element for each throw or keep among these events, and a sentence for each other one.
 * The event that ends the game is left out.
 * @param {import("../../wire/view").EventView[]} events
 * @param {string[]} names The players' names, by seat.
 */
const latestInWords = (events, names) =>
  events
    .filter(({ type }) => type !== "game_over") // The headline says that.
    .map((event) =>
      event.type === "rolled" || event.type === "kept"
        ? eventLine(event, names)
        : `${asSentence(event.text)} `,
    );

/**
 * Draw a replay's board, controls and list of moves, at the point that the URL's `ply` names.
 * Return `reviewPanel`, an empty element for the game's review; `goToPly`, which jumps to a ply;
 * and `markMistakes`, which takes the review and shows its mistakes in the replay.
 * @param {Replay} replay
 */
function drawGame(replay) {
  const { frames, names } = replay;
  const stops = stopsOf(replay);
  let current = 0;
  /** @type {import("./api").Review | null} */
  let review = null;

  const headline = make("h2", { id: "replay-status", "aria-live": "polite" });
  const board = make("div", { id: "replay-board", class: "board" });
  const latest = make("div", { id: "replay-latest" });
  const remarks = make("div", { id: "replay-remarks", class: "stack" });
  const boardLink = make("p", { id: "replay-to-board" });
  const slider = /** @type {HTMLInputElement} */ (
    make("input", {
      type: "range",
      min: 0,
      max: stops.length - 1,
      "aria-label": say("place_in_game"),
    })
  );
  const moveList = makeMoveList(replay, goToPly);
  const reviewPanel = make("section", { id: "replay-review", class: "panel" });

  /**
   * Redraw the replay at one point of the game, and put that point's ply into the URL.
   * @param {number} to That point's index among all the game's throws, keeps and turn ends, with 0
   *   for the start.
   * @param {boolean} isAnimated Whether to show the pieces moving there.
   */
  function showStop(to, isAnimated = false) {
    current = to;
    const stop = stops[to];
    const frame = frames[stop.turn];
    const { position, forfeited = [] } = frame.moments[stop.index];
    const events = eventsBefore(frame, stop.index);
    const notes = names.map((_, seat) => (forfeited.includes(seat) ? [say("has_forfeited")] : []));
    const mistake =
      review && [...review.mistakes, ...review.moves].find(({ ply }) => ply === stop.ply);

    headline.replaceChildren(...headlineAt(replay, stop));
    drawPosition(board, positionAt(replay, stop), { notes, happened: isAnimated ? events : [] });
    latest.replaceChildren(...latestInWords(events, names));
    remarks.replaceChildren(
      review && mistake ? mistakeCard(mistake, review) : "",
      stop.turn > 0 && frame.comment ? make("blockquote", {}, frame.comment) : "",
    );
    boardLink.replaceChildren(linkToBoard({ position, names, forfeited }, say("analyse")));
    boardLink.title = say("open_on_board");
    slider.value = `${to}`;
    stepper.markEnds(to === 0, to === stops.length - 1);
    moveList.markMoment(stop.turn, stop.ply);
    const turnsPlayed = stop.turn - 1 + (stop.index + 1) / frame.moments.length;
    reviewPanel.style.setProperty("--now", `${turnsPlayed / Math.max(frames.length - 1, 1)}`);

    const address = new URL(location.href);
    address.searchParams.set("ply", `${stop.ply}`);
    changeAddress(address.href);
  }

  /**
   * Move the replay to the last point of the game whose ply is at most this one.
   * @param {number} ply
   */
  function goToPly(ply) {
    showStop(Math.max(stops.filter((stop) => stop.ply <= ply).length - 1, 0));
  }

  takeStep = (step) => {
    const to = stopAfter(stops, current, step);
    if (to !== current) showStop(to, step === "step_forward" || step === "turn_forward");
  };
  slider.oninput = () => showStop(slider.valueAsNumber);
  const toolbar = make("div", { class: "toolbar" }, boardLink, slider, stepper.element);
  const keys = make("small", { class: "about-keys" }, say("about_keys"));
  gameScreen.append(
    make("div", { class: "study-board" }, toolbar, headline, board, latest, remarks, keys),
    make("div", { class: "study-side" }, moveList.element, reviewPanel),
  );
  goToPly(Number(new URLSearchParams(location.search).get("ply")));

  /**
   * Store the game's review, mark its mistakes in the list of moves, and redraw the replay.
   * @param {import("./api").Review} arrived
   */
  function markMistakes(arrived) {
    review = arrived;
    moveList.markMistakes(arrived);
    showStop(current);
  }
  return { goToPly, markMistakes, reviewPanel };
}
