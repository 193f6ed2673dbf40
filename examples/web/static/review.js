// The review of a finished game.

import { askRoom } from "./api.js";
import { $, make, nameNode, percent, phrase, say } from "./page.js";

let latest = null;

// As an image, an SVG can run nothing.
const picture = (svg, alt) => make("img", { src: `data:image/svg+xml,${encodeURIComponent(svg)}`, alt });
const row = (tag, ...cells) => make("tr", {}, ...cells.map((cell) => make(tag, {}, cell)));

// With no names, it hides the review.
export async function showReview(names) {
  latest = names;
  $("review").hidden = true;
  if (!names) return;
  const { chart, players, moves } = await askRoom("review");
  if (latest !== names) return; // A rematch has begun.
  $("review").replaceChildren(
    make("h2", {}, say("review")),
    make("p", {}, say("about_chart")),
    picture(chart, say("about_chart")),
    make("table", {},
      row("th", "", say("error_rate"), say("luck")),
      ...players.map(({ error_rate, luck }, seat) => row("td", nameNode(names[seat]),
        percent(error_rate, { maximumFractionDigits: 2 }),
        percent(luck, { maximumFractionDigits: 0, signDisplay: "exceptZero" })))),
    make("small", {}, say("about_figures")),
    ...moves.map((move) => make("details", {},
      make("summary", {}, ...phrase("costly_move", { ...move, name: nameNode(names[move.player]), loss: percent(move.loss) })),
      picture(move.picture, ""))));
  $("review").hidden = false;
}
