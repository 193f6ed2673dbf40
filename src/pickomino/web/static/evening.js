// The panel for several games, of a table or of an uploaded file: the standings and a list of them.

import { noteFinishedGames } from "./absence.js";
import { $, figuresTable, make, nameNode, showOnly } from "./elements.js";
import { asSentence, capitalized, decimals, joinWithAnd, language, say } from "./language.js";
import { asRefusal, retrying } from "./notices.js";
import { outcomeText, ownScore, seatsByPlace } from "./results.js";
import { askTable, downloadFromTable, tableKey } from "./server.js";

/** @typedef {import("./api").Games} Games */
/** @typedef {import("./api").Listed} Listed */

/** How many of the open table's finished games the panel shows, or is about to. */
let gamesShown = 0;

/**
 * Return the standings as an HTML table, in the order in which the server ranks the players.
 * @param {import("./api").Standing[]} standings
 */
function standingsTable(standings) {
  const rows = standings.map(({ name, wins, finished, mean_place, mean_worms }) => [
    name,
    wins.toLocaleString(language, { maximumFractionDigits: 2 }),
    `${finished}`,
    mean_place?.toLocaleString(language, decimals(1)) ?? "–",
    mean_worms?.toLocaleString(language, decimals(1)) ?? "–",
  ]);
  return figuresTable(["wins", "games", "mean_place", "mean_worms"], rows);
}

/**
 * Return the texts and elements that sum up a game in a list of games: its outcome and scores.
 * For a game without a result, they give the players' names and any reason why it cannot be read.
 * @param {Listed} game
 */
function gameSummary({ names, tags: { date }, result, fault }) {
  if (!result) {
    return [
      nameNode(joinWithAnd(names)),
      make("small", { class: "fault" }, fault ? `⚠ ${asSentence(capitalized(fault))}` : ""),
    ];
  }
  const facts = seatsByPlace(result).map((seat) =>
    make("span", {}, nameNode(names[seat]), `\u00a0(${ownScore(result, seat) ?? "–"})`),
  );
  const isUpload = !tableKey();
  if (date && isUpload) facts.unshift(make("span", {}, date));
  const details = facts.flatMap((fact, index) => (index ? [" · ", fact] : [fact]));
  return [outcomeText(result), make("small", {}, ...details)];
}

/**
 * Draw the players' standings over several games, and a list of those games, into `#evening`.
 * @param {Games} listing
 * @param {(number: number, label: string) => HTMLElement} makeLink
 *   Returns the link or button that opens the game of this number.
 */
export function drawEvening({ games, standings }, makeLink) {
  $("standings").replaceChildren(standings ? standingsTable(standings) : say("no_standings"));
  const faulty = games.filter((game) => game.fault).length;
  if (standings && faulty)
    $("standings").append(make("small", {}, say("not_counted", { count: faulty })));
  const lines = games.map((game) => {
    const link = makeLink(game.number, say("game_number", { number: game.number }));
    return make("li", {}, link, make("span", {}, ...gameSummary(game)));
  });
  $("game-list").replaceChildren(...lines);
  $("download-all").hidden = !tableKey();
  $("evening").hidden = games.length === 0;
}

/** Hide the standings and the list of games. */
export function hideEvening() {
  gamesShown = 0;
  noteFinishedGames([]);
  $("evening").hidden = true;
}

/**
 * Fetch and show the open table's standings and games, if another game has finished.
 * @param {number} gamesFinished How many games the table has finished.
 */
export async function followEvening(gamesFinished) {
  if (gamesFinished === gamesShown) return;
  gamesShown = gamesFinished;
  $("evening").hidden = false;
  /** @type {Games | null} */
  const listing = await retrying(
    () => askTable("games"),
    $("standings"),
    () => gamesShown === gamesFinished,
  );
  if (!listing) return;
  drawEveningOfTable(listing);
  noteFinishedGames(listing.games);
}

/** Fetch and show the standings and games of a table that cannot be played at, if it has any. */
export async function showEveningOfClosedTable() {
  const listing = await askTable("games").catch(asRefusal);
  if (!listing.games) return;
  showOnly(); // The form for a new table would push the standings off the screen.
  drawEveningOfTable(listing);
}

/**
 * Show the standings and games of the table in the address, with links to replays and a download.
 * @param {Games} listing
 */
function drawEveningOfTable(listing) {
  $("download-all").onclick = () => downloadFromTable("records");
  drawEvening(listing, (number, label) =>
    make("a", { href: `./?game=${number}#${tableKey()}` }, label),
  );
  $("game-list").scrollTop = $("game-list").scrollHeight;
}
