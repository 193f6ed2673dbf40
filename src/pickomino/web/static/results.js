// How a game ended, in words. Every winner that the page names comes from such a result.

import { make, nameNode } from "./elements.js";
import { joinWithAnd, say, sayWithNodes } from "./language.js";

/** @typedef {import("../../wire/view").ResultView} Result */

/** @param {Result} result */
const whoGaveUp = ({ forfeited, resigned }) =>
  resigned === null ? forfeited : [...forfeited, resigned];

/**
 * @param {Result} result @param {string[]} names
 * @param {boolean} tilesPartTies whether that is known to be what parts equal scores
 */
export function verdict(result, names, tilesPartTies = false) {
  const { winners, scores, how } = result,
    gaveUp = whoGaveUp(result);
  const named = (/** @type {number[]} */ seats) =>
    nameNode(joinWithAnd(seats.map((seat) => names[seat])));
  if (gaveUp.length)
    return sayWithNodes("won_by_resignation", {
      names: named(winners),
      name: named(gaveUp),
      count: gaveUp.length,
    });
  const wasLevel = scores.filter((score) => score === scores[winners[0]]).length > winners.length;
  return sayWithNodes(wasLevel && tilesPartTies && how === "played" ? "won_by_tile" : "won_by", {
    names: named(winners),
  });
}

/** @param {Result} result */
export const seatsByPlace = ({ places }) =>
  [...places.keys()].sort((one, other) => places[one] - places[other]);

/** @param {Result} result @param {string[]} names */
export const ranking = (result, names) =>
  make(
    "ol",
    { class: "ranking" },
    ...seatsByPlace(result).map((seat) =>
      make(
        "li",
        { value: result.places[seat] },
        ...sayWithNodes("fact", {
          what: nameNode(names[seat]),
          value: say("worms", { count: result.scores[seat] }),
        }),
        whoGaveUp(result).includes(seat) ? make("small", {}, ` · ${say("has_resigned")}`) : "",
      ),
    ),
  );

/**
 * Return the sentences that say how a game ended.
 * @param {Result & { outcome?: string[] }} result
 */
export const outcomeText = (result) => (result.outcome ?? []).join(" ");
