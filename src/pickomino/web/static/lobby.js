// The lobby: the list of seats, and the forms that seat people and bots and start a game.
// It fills the screen before the first game, and is folded away beside the board after that.

import { $, inputById, isSame, make, nameNode } from "./elements.js";
import { rememberTable } from "./home.js";
import { canSay, say, sayWithNodes } from "./language.js";
import { asRefusal, notify, oneAtATime } from "./notices.js";
import { saveEdits } from "./rules-editor.js";
import { botInWords, isRunning, notesOnSeat, ownSeats, seatButtons } from "./seats.js";
import { askTable, tableKey, tableSecret } from "./server.js";
import { recall, remember } from "./storage.js";

/** @typedef {import("./api").TableView} TableView */
/** @typedef {import("./api").SeatView} SeatView */

/** Matches the names under which only this computer reaches the server. */
const LOCAL_HOSTS = /^(localhost|127\..*|0\.0\.0\.0|\[::1\])$/;

/** @type {TableView} */
let view;

/**
 * Fill the menu of bots, and make the lobby's forms and buttons work.
 * @param {import("./api").Options} offered
 */
export function prepareLobby({ bots }) {
  const menu = inputById("bot");
  menu.append(...bots.map((bot) => new Option(botInWords(bot), bot, false, bot === "expert")));
  menu.onchange = describeChosenBot;
  describeChosenBot();
  $("join").onsubmit = oneAtATime(sitDown);
  $("add-bot").onsubmit = oneAtATime(() =>
    askTable("bots", { bot: menu.value, name: freeBotName() }),
  );
  const start = oneAtATime(startGame);
  $("start").onclick = start;
  $("rematch").onclick = start;
  $("copy").onclick = copyLink;
  $("local-only").hidden = !LOCAL_HOSTS.test(location.hostname);
}

function describeChosenBot() {
  const bot = inputById("bot").value;
  $("about-bot").textContent = canSay(`bot_name_${bot}`) ? say(`bot_${bot}`) : "";
}

/** Ask for a seat under the name in the form. */
async function sitDown() {
  const name = inputById("name").value;
  const isFirstSeat = ownSeats(view).length === 0;
  await askTable("seats", { name, secret: tableSecret() });
  if (isFirstSeat) remember("name", name);
  inputById("name").value = "";
}

/** Return the first of "Robo 1", "Robo 2" and so on that nobody at the table is called. */
function freeBotName() {
  // The page names the bot itself, so that a request that is repeated adds no second bot.
  const taken = view.seats.map((seat) => seat.name.toLowerCase().replace(/\s/g, ""));
  let number = 1;
  while (taken.includes(`robo${number}`)) number += 1;
  return `Robo ${number}`;
}

/** Save any edits to the rules, and then start the first game or a rematch. */
async function startGame() {
  const { version } = view;
  await saveEdits();
  try {
    await askTable("start", { version });
  } catch (error) {
    // These two mean that the game has started already, perhaps from another tab.
    if (!["already_started", "stale_version"].includes(asRefusal(error).reason)) throw error;
  }
}

function copyLink() {
  inputById("link").select();
  // The newer clipboard API is missing on a plain-HTTP address in the local network.
  if (document.execCommand("copy")) notify(say("copied"));
}

/** Unfold the lobby, and put the focus into its field for a name. */
export function focusOnJoinForm() {
  $("lobby").toggleAttribute("open", true);
  $("name").focus();
}

/**
 * Return a seat's line in the list, with its name, remarks and buttons.
 * @param {SeatView} seat
 */
function seatLine(seat) {
  const notes = notesOnSeat(seat);
  if (view.game && !seat.is_playing) notes.push(say("next_game"));
  const about = make("span", {}, nameNode(seat.name), " ", make("small", {}, notes.join(" · ")));
  return make("li", {}, about, ...seatButtons(view, seat));
}

/** Return the words that say why this visitor cannot start a game, or nothing if they can. */
function whyNoStart() {
  if (view.may_start) return [];
  if (view.is_host) return [say("too_few_players")];
  const host = view.seats.find((seat) => seat.is_host);
  return host ? sayWithNodes("waiting", { name: nameNode(host.name) }) : [say("host_watches")];
}

/** Draw Start and Rematch for the host, and say beside them why no game can start. */
function drawStartButtons() {
  $("start").hidden = !view.is_host || view.game !== null;
  // The host may also cut a game short in which every person has given up.
  $("rematch").hidden = !view.is_host || (isRunning(view) && !view.may_start);
  inputById("start").disabled = !view.may_start;
  inputById("rematch").disabled = !view.may_start;
  $("waiting").replaceChildren(...(view.game ? [] : whyNoStart()));
  $("waiting-for-rematch").replaceChildren(...(isRunning(view) ? [] : whyNoStart()));
}

/**
 * Return the parts of a view that the lobby shows, to tell whether it must be drawn again.
 * @param {TableView} table
 */
const partsShown = (table) => [
  table.seats,
  table.is_host,
  table.may_start,
  table.game !== null,
  isRunning(table),
];

/**
 * Bring the lobby up to date with a new view of the table.
 * @param {TableView} newView
 */
export function drawLobby(newView) {
  /** @type {TableView | undefined} */
  const before = view;
  view = newView;
  if (before && isSame(partsShown(before), partsShown(view))) return;

  const isSeated = ownSeats(view).length > 0;
  if (!before && !isSeated) inputById("name").value = recall("name") ?? "";
  const hasJustStarted = isRunning(view) && !(before && isRunning(before));
  if (!view.game) $("lobby").toggleAttribute("open", true);
  else if (!before || (hasJustStarted && !isTypingAName())) $("lobby").removeAttribute("open");
  $("lobby-summary").hidden = !view.game;
  $("lobby-heading").hidden = view.game !== null;

  const staying = view.seats.filter((seat) => !seat.has_left);
  if (isSeated)
    rememberTable(
      tableKey(),
      staying.map((seat) => seat.name),
    );
  $("seats").replaceChildren(...staying.map(seatLine));
  inputById("link").value = new URL(`./#${tableKey()}`, location.href).href;
  $("join-label").textContent = say(isSeated ? "another_name" : "your_name");
  $("join").hidden = !view.free_seats;
  $("add-bot").hidden = !view.free_seats || !view.is_host;
  drawStartButtons();
}

/** Return whether the visitor is in the middle of typing a name into the lobby's form. */
export const isTypingAName = () =>
  document.activeElement === $("name") && inputById("name").value !== "";
