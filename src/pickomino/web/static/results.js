// Shows how a game ended. Every winner and place that the page names comes from the server's result.

import { make, nameNode } from "./elements.js";
import { asSentence, say, sayWithNodes } from "./language.js";

/** @typedef {import("../../wire/view").ResultView} Result */

/**
 * Return the seats in the order of their places, with the winner first.
 * @param {Result} result
 */
export const seatsByPlace = ({ places }) =>
  [...places.keys()].sort((one, other) => places[one] - places[other]);

/**
 * Return a seat's worms, or null if it forfeited, since a bot may have scored them in its place.
 * @param {Result} result
 * @param {number} seat
 */
export const ownScore = ({ scores, forfeited }, seat) =>
  forfeited.includes(seat) ? null : scores[seat];

/**
 * Return an `<ol>` of the players in the order of their places, each with their place and worms.
 * @param {Result} result
 * @param {string[]} names
 */
export function ranking(result, names) {
  const lines = seatsByPlace(result).map((seat) => {
    const hasFinished = !result.forfeited.includes(seat) && result.resigned !== seat;
    const remark = hasFinished ? "" : make("small", {}, ` · ${say("did_not_finish")}`);
    const name = nameNode(names[seat]);
    const count = ownScore(result, seat);
    const words =
      count === null
        ? [name]
        : sayWithNodes("fact", { what: name, value: say("worms", { count }) });
    const attributes = {
      value: result.places[seat],
      class: result.winners.includes(seat) ? "winner" : "",
    };
    return make("li", attributes, ...words, remark);
  });
  return make("ol", { class: "ranking" }, ...lines);
}

/**
 * Return the server's sentences on how a game ended, as one text.
 * @param {Result} result
 */
export const outcomeText = (result) => result.outcome.map(asSentence).join(" ");
