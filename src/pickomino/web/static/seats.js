// What a view says about the seats at a table, and the buttons that act on one seat.

import { askToConfirm } from "./dialogs.js";
import { make } from "./elements.js";
import { canSay, say } from "./language.js";
import { oneAtATime } from "./notices.js";
import { askTable } from "./server.js";

/** @typedef {import("./api").TableView} TableView */
/** @typedef {import("./api").SeatView} SeatView */

/** The bot that plays for a person who hands over their seat. */
const STAND_IN_BOT = "expert";

/**
 * Return whether a game has started at the table and is not over.
 * @param {TableView} view
 */
export const isRunning = (view) => view.game !== null && view.game.phase !== "over";

/**
 * Return this visitor's seats. There are several if people share the screen.
 * @param {TableView} view
 */
export const ownSeats = (view) => view.seats.filter((seat) => seat.is_yours);

/**
 * Return the seat whose turn it is, or null if no game is running.
 * @param {TableView} view
 */
export const moverSeat = (view) =>
  view.game && isRunning(view) ? view.seats[view.game.state.player] : null;

/**
 * Return the translated name of a kind of bot, such as "expert", or `bot` itself if there is none.
 * @param {string} bot
 */
export const botInWords = (bot) => (canSay(`bot_name_${bot}`) ? say(`bot_name_${bot}`) : bot);

/**
 * Return short remarks on a seat, such as "you", "away" and "host".
 * @param {SeatView} seat
 */
export function notesOnSeat(seat) {
  // The most telling come first, since a phone cuts the last ones off.
  const notes = [];
  if (seat.is_yours) notes.push(say("you"));
  if (seat.has_left) notes.push(say("has_left"));
  else if (seat.is_away) notes.push(say("away"));
  else if (seat.is_person && !seat.is_present) notes.push(say("not_connected"));
  if (seat.has_resigned && !seat.has_left) notes.push(say("has_resigned"));
  if (seat.bot) notes.push(say("bot", { bot: botInWords(seat.bot) }));
  if (seat.is_host) notes.push(say("host"));
  return notes;
}

/**
 * Return a button that POSTs a message to the open table, and shows any refusal as a notice.
 * @param {string} label
 * @param {string} path The part of the address after the table's, such as "resign".
 * @param {object} message It names a seat by its id, so a late click cannot hit another seat.
 * @param {string} [question] The visitor must confirm this first.
 */
function requestButton(label, path, message, question) {
  const click = oneAtATime(async () => {
    if (question && !(await askToConfirm(label, make("p", {}, question)))) return;
    await askTable(path, message);
  });
  return make("button", { class: "link", click }, label);
}

/**
 * Return a button that lets a bot play a person's seat.
 * @param {SeatView} seat
 */
export const handOverButton = (seat) =>
  requestButton(say(seat.is_yours ? "hand_over_mine" : "hand_over"), "hand-over", {
    seat: seat.id,
    bot: STAND_IN_BOT,
  });

/**
 * Return a button with which a person takes their seat back from a bot.
 * @param {SeatView} seat
 */
export const takeBackButton = (seat) =>
  requestButton(say("take_back"), "hand-over", { seat: seat.id, bot: null });

/**
 * Return a button with which a person who has left returns to the running game.
 * @param {SeatView} seat
 */
export const returnButton = ({ id, name }) =>
  requestButton(say("return", { name }), "return", { seat: id });

/**
 * Return the buttons for what this visitor may do to a seat: hand it over, resign, and free it.
 * @param {TableView} view
 * @param {SeatView} seat
 */
export function seatButtons(view, seat) {
  const isInPlay = seat.is_playing && isRunning(view) && !seat.has_resigned;
  const buttons = [];
  if (isInPlay && seat.may_hand_over) buttons.push(handOverButton(seat));
  if (isInPlay && seat.is_yours) {
    const message = { seat: seat.id, version: view.version };
    buttons.push(requestButton(say("resign"), "resign", message, say("confirm_resign")));
  }
  if (seat.is_yours || view.is_host) {
    const label = say(seat.is_yours ? "leave" : "remove");
    const question = say(seat.is_yours ? "confirm_leave" : "confirm_remove");
    buttons.push(requestButton(label, "leave", { seat: seat.id }, isInPlay ? question : ""));
  }
  return buttons;
}
