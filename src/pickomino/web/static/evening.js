// The standings over a table's games or an upload's, and the list of those games.

import { $, figuresTable, make, nameNode } from "./elements.js";
import { decimals, joinWithAnd, language, say } from "./language.js";
import { retrying } from "./notices.js";
import { seatsByPlace, verdict } from "./results.js";
import { askTable, download, tableKey } from "./server.js";

/** @typedef {import("./api").Games} Games */
/** @typedef {import("./api").Listed} Listed */

let gamesFinished = 0;

/** @param {import("./api").Standing[]} rows */
function standings(rows) {
  return figuresTable(
    ["wins", "games", "mean_worms"],
    rows.map(({ name, wins, finished, mean_worms }) => [
      name,
      wins.toLocaleString(language, { maximumFractionDigits: 2 }),
      `${finished}`,
      mean_worms?.toLocaleString(language, decimals(1)) ?? "–",
    ]),
  );
}

/** @param {Listed} game */
function outcome({ names, tags: { date }, result, fault }) {
  if (!result)
    return [nameNode(joinWithAnd(names)), make("small", { class: "fault" }, fault ?? "")];
  const scores = seatsByPlace(result).flatMap((seat) => [
    " · ",
    nameNode(names[seat]),
    `\u00a0(${result.scores[seat]})`,
  ]);
  return [
    ...verdict(result, names),
    make("small", {}, ...(date && !tableKey() ? [date, ...scores] : scores.slice(1))),
  ];
}

/** @param {Games} games @param {(number: number, label: string) => HTMLElement} opener */
export function drawEvening({ games, standings: rows }, opener) {
  $("standings").replaceChildren(rows ? standings(rows) : say("no_standings"));
  $("game-list").replaceChildren(
    ...games.map((game) =>
      make(
        "li",
        {},
        opener(game.number, say("game_number", { number: game.number })),
        make("span", {}, ...outcome(game)),
      ),
    ),
  );
  $("download-all").hidden = !tableKey();
  $("evening").hidden = !games.length;
}

export function hideEvening() {
  gamesFinished = 0;
  $("evening").hidden = true;
}

/** @param {number} count How many games the table has finished. */
export async function followEvening(count) {
  if (count === gamesFinished) return;
  gamesFinished = count;
  $("evening").hidden = false;
  $("download-all").onclick = () => download("records");
  /** @type {Games | null} */
  const games = await retrying(
    () => askTable("games"),
    $("standings"),
    () => gamesFinished === count,
  );
  if (!games) return;
  drawEvening(games, (number, label) =>
    make("a", { href: `./?game=${number}#${tableKey()}` }, label),
  );
  $("game-list").scrollTop = $("game-list").scrollHeight;
}
