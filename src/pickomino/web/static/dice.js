// Dice in words and as small pictures. The server writes dice as text, such as "114WW".

import { make } from "./elements.js";
import { capitalized, joinWithAnd, say } from "./language.js";

/**
 * Return words for several dice of one face, such as "two 3s".
 * @param {string} face
 * @param {number} count
 */
export const diceInWords = (face, count) =>
  say(`dice_${face}`, { count, number: say(`number_${count}`) });

/**
 * Split sorted dice into one group for each face, so that "114WW" gives ["11", "4", "WW"].
 * @param {string} faces
 * @returns {string[]}
 */
export const groupByFace = (faces) => faces.match(/(.)\1*/g) ?? [];

/**
 * Return an `<img>` element for each die in a text such as "114WW".
 * @param {string} faces
 */
export const dieImages = (faces) =>
  [...faces].map((face) => make("img", { src: `pieces/die/${face}`, alt: "" }));

/**
 * Return a picture of these dice that fits into a line of text, labelled for screen readers.
 * @param {string} faces
 */
export function smallDice(faces) {
  const label = joinWithAnd(groupByFace(faces).map((same) => diceInWords(same[0], same.length)));
  const attributes = { class: "throw", role: "img", "aria-label": label, title: label };
  return make("span", attributes, ...dieImages(faces));
}

/**
 * Return a referee's verdict as strings, with a picture for each part that the server marks as dice.
 * @param {import("./api").VerdictPart[]} parts
 */
export const withDicePictures = (parts) =>
  parts.map(({ text, is_dice }) => (is_dice ? smallDice(text) : text));

/**
 * Return a label for each legal action, with the dice of a keep spelt out: "Keep three worms".
 * @param {{ labels: Record<string, string>, state: { thrown: string } }} game
 * @returns {Record<string, string>}
 */
export function moveLabels({ labels, state: { thrown } }) {
  const moves = { ...labels };
  for (const same of groupByFace(thrown)) {
    const action = `keep ${same[0]}`;
    if (action in moves) {
      moves[action] = capitalized(say("keep", { dice: diceInWords(same[0], same.length) }));
    }
  }
  return moves;
}
