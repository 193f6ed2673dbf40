// The review of a game. Its words are the page's own text, so they keep their size on a phone.

import { positionPicture } from "./board.js";
import { moveLabels } from "./dice.js";
import { $, figuresTable, make, nameNode } from "./elements.js";
import { decimals, percent, say, sayWithNodes } from "./language.js";
import { retrying } from "./notices.js";

/** @typedef {import("./api").Review} Review */

let latest = {};

export function hideReview() {
  latest = {};
  $("review").hidden = true;
}

/** @param {() => Promise<Review>} load @param {number[]} ownSeats */
export async function showReview(load, ownSeats) {
  const mine = (latest = {}),
    body = make("div", {}, say("reviewing"));
  $("review").replaceChildren(make("h2", {}, say("review")), body);
  $("review").hidden = false;
  const review = await retrying(load, body, () => latest === mine);
  if (!review) return;
  const own = ownSeats
    .flatMap((seat) => review.players[seat]?.moves ?? [])
    .sort((a, b) => b.loss - a.loss)
    .slice(0, 3);
  const others = review.moves.filter(
    (move) => !own.some((each) => each.game.ply === move.game.ply),
  );
  body.append(
    chart(review),
    ...figures(review),
    ...costly("own_costliest", own),
    ...costly("costliest", others),
  );
}

/** @param {string} tag @param {Record<string, string>} attributes @param {Element[]} children */
function drawn(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

/** @param {Review} review A strip for each player, since seven lines in one chart cannot be told apart. */
function chart({ names, chances }) {
  const turns = Math.max(chances.length - 1, 1);
  const strips = names.flatMap((name, seat) => {
    const points = chances.map((each, turn) => `${turn} ${1 - each[seat]}`).join("L");
    const course = `${percent(chances[0][seat])} → ${percent(chances[chances.length - 1][seat])}`;
    return [
      make("div", { class: "spread" }, nameNode(name), make("small", {}, course)),
      drawn(
        "svg",
        { viewBox: `0 0 ${turns} 1`, preserveAspectRatio: "none", "aria-hidden": "true" },
        drawn("path", { class: "area", d: `M0 1L${points}V1Z` }),
        drawn("path", { class: "half", d: `M0 0.5H${turns}` }),
        drawn("path", { class: "course", d: `M${points}` }),
      ),
    ];
  });
  const axis = make(
    "small",
    { class: "spread" },
    make("span", {}, say("game_start")),
    make("span", {}, `${say("turn")} ${chances.length - 1}`),
  );
  return make(
    "figure",
    { id: "chart" },
    make("figcaption", {}, say("about_chart")),
    ...strips,
    axis,
  );
}

/** @param {Review} review */
function figures({ names, players, stand_in_turns }) {
  const columns = ["error_rate", "own_luck", "net_luck"];
  const signed = (/** @type {number} */ share) => percent(share, { signDisplay: "exceptZero" });
  const rows = players.map(({ error_rate, decisions, luck, net_luck }, seat) => {
    const errors = decisions ? percent(error_rate, decimals(2)) : "–";
    return [names[seat], errors, signed(luck), signed(net_luck)];
  });
  const meanings = columns.map((column) =>
    make("small", {}, make("b", {}, say(column)), " ", say(`about_${column}`)),
  );
  const leftOut = stand_in_turns.length
    ? say("stand_in_turns", { count: stand_in_turns.length })
    : "";
  return [figuresTable(columns, rows), make("small", {}, leftOut), ...meanings];
}

/** @param {string} heading @param {import("./api").CostlyMove[]} moves */
function costly(heading, moves) {
  if (!moves.length) return [];
  return [
    make("h3", {}, say(heading)),
    ...moves.map(({ turn, player, loss, played, best, game }) => {
      const share = percent(
        loss,
        loss < 0.001 ? { maximumSignificantDigits: 1 } : { maximumFractionDigits: 1 },
      );
      const labels = moveLabels(game),
        name = nameNode(game.names[player]);
      const words = sayWithNodes("costly_move", {
        turn,
        name,
        played: labels[played],
        best: labels[best],
        loss: share,
      });
      return make("details", {}, make("summary", {}, ...words), positionPicture(game));
    }),
  ];
}
