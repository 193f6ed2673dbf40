// The review of a game: its chart, each player's skill and luck, and the costliest moves.

import { positionPicture } from "./board.js";
import { $, figuresTable, make } from "./elements.js";
import { decimals, language, percent, say } from "./language.js";
import { retrying } from "./notices.js";
import { makeChart } from "./review-chart.js";
import { mistakeCard } from "./review-mistakes.js";

/** @typedef {import("./api").Review} Review */
/** @typedef {(ply: number) => void} GoTo Shows the moment of the game that has this ply. */

const MOST_OWN_MOVES = 3;

/** Counts the calls of `hideReview`, so that a review that is no longer wanted can be dropped. */
let timesHidden = 0;

/** Hide the review of the table's game, and drop any that is still on its way. */
export function hideReview() {
  timesHidden += 1;
  $("review").hidden = true;
  $("review").replaceChildren();
}

/**
 * Fetch and show the review of the game that has just ended at the table.
 * @param {() => Promise<Review>} load Fetches the review.
 * @param {number[]} ownSeats The visitor's seats, whose costliest moves come first.
 * @param {string} replayAddress Where that game is replayed. The chart and the moves lead there.
 */
export function showReview(load, ownSeats, replayAddress) {
  hideReview();
  const timesHiddenAtStart = timesHidden;
  /** @type {GoTo} */
  function goTo(ply) {
    const address = new URL(replayAddress, location.href);
    address.searchParams.set("ply", `${ply}`);
    location.assign(address);
  }
  $("review").hidden = false;
  const isWanted = () => timesHidden === timesHiddenAtStart;
  fillWithReview($("review"), { load, ownSeats, goTo, isWanted });
}

/**
 * Fetch a game's review, draw its chart, costliest moves and luck table in `panel`, and return it.
 * `load` fetches it, and the moves of `ownSeats` are listed first. A click on the chart or on a
 * move calls `goTo` with its ply. Return null if the server refuses, or if `isWanted()` has become
 * false.
 * @param {HTMLElement} panel
 * @param {{ load: () => Promise<Review>, ownSeats: number[], goTo: GoTo, isWanted: () => boolean }} details
 */
export async function fillWithReview(panel, { load, ownSeats, goTo, isWanted }) {
  const content = make("div", { class: "review-content" }, say("reviewing"));
  panel.replaceChildren(make("h2", {}, say("review")), content);
  const review = await retrying(load, content, isWanted);
  if (!review) return null;
  const ownMoves = ownSeats
    .flatMap((seat) => review.players[seat]?.moves ?? [])
    .sort((one, other) => +other.throws_away_game - +one.throws_away_game || other.loss - one.loss)
    .slice(0, MOST_OWN_MOVES);
  const otherMoves = review.moves.filter((move) => !ownMoves.some((own) => own.ply === move.ply));
  content.append(
    makeChart(review, goTo),
    ...costlyMoves("own_costliest", ownMoves, review, goTo),
    ...costlyMoves("costliest", otherMoves, review, goTo),
    ...skillAndLuck(review),
  );
  return review;
}

/**
 * Return an HTML table of each player's error rate and luck, followed by elements that explain it.
 * @param {Review} review
 */
function skillAndLuck({ names, players, stand_in_turns, objective }) {
  const isInWorms = objective !== "win";
  /** @type {(value: number, options: Intl.NumberFormatOptions) => string} */
  const figure = (value, options) =>
    isInWorms
      ? value.toLocaleString(language, { ...decimals(1), ...options })
      : percent(value, options);
  const rows = players.map(({ error_rate, decisions, luck, net_luck }, seat) => [
    names[seat],
    decisions ? figure(error_rate, decimals(2)) : "–",
    figure(luck, { signDisplay: "exceptZero" }),
    figure(net_luck, { signDisplay: "exceptZero" }),
  ]);
  const columns = ["error_rate", "own_luck", "net_luck"];
  const meanings = columns.map((column) => {
    const meaning = say(`about_${column}${isInWorms ? "_in_worms" : ""}`);
    return make("small", {}, make("b", {}, say(column)), " ", meaning);
  });
  const count = stand_in_turns.length;
  const standIns = make("small", {}, count ? say("stand_in_turns", { count }) : "");
  return [figuresTable(columns, rows), standIns, ...meanings];
}

/**
 * Return an `<h3>` and an element for each move that says what it cost, or [] for no moves.
 * @param {string} heading The translation key of the heading.
 * @param {import("./api").CostlyMove[]} moves
 * @param {Review} review
 * @param {GoTo} goTo Is called with a move's ply when the visitor clicks that move.
 */
function costlyMoves(heading, moves, review, goTo) {
  if (!moves.length) return [];
  const cards = moves.map((move) =>
    mistakeCard(move, review, { goTo: () => goTo(move.ply), picture: positionPicture(move.game) }),
  );
  return [make("h3", {}, say(heading)), ...cards];
}
