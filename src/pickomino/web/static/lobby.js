// The lobby: the list of seats, and the forms that seat people and bots and start a game.
// It fills the screen before the first game, and is folded away beside the board after that.

import { askToConfirm } from "./dialogs.js";
import { $, inputById, isSame, make, nameNode } from "./elements.js";
import { forgetTable, rememberTable } from "./home.js";
import { canSay, joinWithAnd, say, sayWithNodes } from "./language.js";
import { asRefusal, notify, oneAtATime } from "./notices.js";
import { saveEdits } from "./rules-editor.js";
import { botInWords, isRunning, notesOnSeat, ownSeats, seatButtons } from "./seats.js";
import { askTable, downloadFromTable, tableKey, tableSecret } from "./server.js";
import { recall, remember } from "./storage.js";

/** @typedef {import("./api").TableView} TableView */
/** @typedef {import("./api").SeatView} SeatView */

/** Matches the names under which only this computer reaches the server. */
const LOCAL_HOSTS = /^(localhost|127\..*|0\.0\.0\.0|\[::1\])$/;

/** @type {TableView} */
let view;
/** Whether the lobby on the page was drawn from `view`, and not for an earlier table. */
let isDrawn = false;
/**
 * The name in the last request for a seat, if that request got no answer.
 * @type {string | null}
 */
let unansweredName = null;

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
  $("delete-table").onclick = oneAtATime(deleteTable);
  $("local-only").hidden = !LOCAL_HOSTS.test(location.hostname);
}

function describeChosenBot() {
  const bot = inputById("bot").value;
  $("about-bot").textContent = canSay(`bot_name_${bot}`) ? say(`bot_${bot}`) : "";
}

/** Ask the server for a seat at the open table under the name in the lobby's name field. */
async function sitDown() {
  const name = inputById("name").value;
  const isFirstSeat = ownSeats(view).length === 0;
  // With the secret in it, a request can be repeated safely: the server then takes a name that this
  // visitor has already as that same seat. Without it, the server refuses such a name.
  const mayBeARepeat = isFirstSeat || name === unansweredName;
  unansweredName = null;
  try {
    await askTable("seats", mayBeARepeat ? { name, secret: tableSecret() } : { name });
  } catch (error) {
    if (asRefusal(error).reason === "unreachable") unansweredName = name;
    throw error;
  }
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

/** Delete the table, after a confirmation that offers its games for download. */
async function deleteTable() {
  const key = tableKey();
  const downloadButton = (/** @type {"record" | "records"} */ path, /** @type {string} */ label) =>
    make("button", { class: "link", click: () => downloadFromTable(path) }, label);
  const explanation = [make("p", {}, say("confirm_delete"))];
  if (view.games_finished) explanation.push(downloadButton("records", say("download_all")));
  if (isRunning(view)) explanation.push(downloadButton("record", say("download_running")));
  if (!(await askToConfirm(say("delete_table"), ...explanation))) return;
  // The server then tells every open page, and that takes this one to the home page too.
  await askTable("delete", {});
  forgetTable(key);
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
 * Return an `<li>` for the lobby's list of seats, with a seat's name, remarks and buttons.
 * @param {SeatView} seat
 */
function seatLine(seat) {
  const notes = notesOnSeat(seat);
  if (view.game && !seat.is_playing) notes.push(say("next_game"));
  const about = make("span", {}, nameNode(seat.name), " ", make("small", {}, notes.join(" · ")));
  return make("li", {}, about, ...seatButtons(view, seat));
}

/**
 * Return the texts and nodes to show beside the lobby's Start button.
 * A guest is told that the host starts the game. The host is told who is away and would sit the
 * game out, and whether there are too few players.
 */
function wordsAboutStarting() {
  if (!view.is_host) {
    const host = view.seats.find((seat) => seat.is_host);
    return host ? sayWithNodes("waiting", { name: nameNode(host.name) }) : [say("host_watches")];
  }
  const sentences = [];
  const away = view.seats.filter((seat) => seat.is_away && !seat.has_left).map((seat) => seat.name);
  if (away.length)
    sentences.push(say("sits_out", { names: joinWithAnd(away), count: away.length }));
  if (!view.may_start) sentences.push(say("too_few_players"));
  return sentences.length ? [sentences.join(" ")] : [];
}

/** Show, hide or disable the host's Start and Rematch buttons, and say what the start waits for. */
function drawStartButtons() {
  $("start").hidden = !view.is_host || view.game !== null;
  // The host may also cut a game short in which every person has given up.
  $("rematch").hidden = !view.is_host || (isRunning(view) && !view.may_start);
  inputById("start").disabled = !view.may_start;
  inputById("rematch").disabled = !view.may_start;
  $("waiting").replaceChildren(...(view.game ? [] : wordsAboutStarting()));
  $("waiting-for-rematch").replaceChildren(...(isRunning(view) ? [] : wordsAboutStarting()));
}

/**
 * Return the parts of a view that the lobby shows, to tell whether it must be drawn again.
 * @param {TableView} table
 */
const partsShown = (table) => [
  table.seats,
  table.is_host,
  table.may_start,
  table.games_finished,
  table.game !== null,
  isRunning(table),
];

/**
 * Store a new view of the table, and redraw the lobby's seats, forms and buttons if they changed.
 * If this visitor has a seat, also put the table on the home page's list.
 * @param {TableView} newView
 */
export function drawLobby(newView) {
  const before = isDrawn ? view : null;
  view = newView;
  isDrawn = true;
  if (before && isSame(partsShown(before), partsShown(view))) return;

  const isSeated = ownSeats(view).length > 0;
  if (!before && !isSeated) inputById("name").value = recall("name") ?? "";
  const hasJustStarted = isRunning(view) && !(before && isRunning(before));
  if (!view.game) $("lobby").toggleAttribute("open", true);
  else if (!before || (hasJustStarted && !isTypingAName())) $("lobby").removeAttribute("open");
  $("lobby-summary").hidden = !view.game;
  $("lobby-welcome").hidden = view.game !== null;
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
  $("delete-table").hidden = !view.is_host;
  drawStartButtons();
}

/** Forget the table that the lobby shows, so that the next view draws it afresh. */
export function clearLobby() {
  isDrawn = false;
}

/** Return whether the visitor is in the middle of typing a name into the lobby's form. */
export const isTypingAName = () =>
  document.activeElement === $("name") && inputById("name").value !== "";
