// Who sits where, before, during and between games.

import { saveEdits } from "./editor.js";
import { $, inputById, isSame, make, nameNode } from "./elements.js";
import { noteTable } from "./home.js";
import { canSay, say, sayWithNodes } from "./language.js";
import { addLines } from "./log.js";
import { notify, oneAtATime } from "./notices.js";
import { askTable, secret, tableKey } from "./server.js";
import { recall, remember } from "./storage.js";

/** @typedef {import("./api").TableView} TableView */
/** @typedef {import("./api").SeatView} SeatView */

const ANNOUNCED = ["removed", "replaced", "timed_out", "new_host"];

/** @type {TableView} */
let view;
/** @type {unknown} What the list of seats was last drawn from. */
let drawn = null;
let wasRemoved = false;

const isRunning = () => view.game !== null && view.game.phase !== "over";
// A plugin's bots have a name alone.
const botInWords = (/** @type {string} */ bot) =>
  canSay(`bot_name_${bot}`) ? say(`bot_name_${bot}`) : bot;

/** @param {import("./api").Options} offered */
export function prepareSeats({ bots }) {
  const bot = inputById("bot");
  bot.append(...bots.map((name) => new Option(botInWords(name), name, false, name === "expert")));
  const describeBot = () =>
    ($("about-bot").textContent = canSay(`bot_name_${bot.value}`) ? say(`bot_${bot.value}`) : "");
  bot.onchange = describeBot;
  describeBot();

  $("join").onsubmit = oneAtATime(async () => {
    const name = inputById("name").value,
      isFirst = !view.seats.some((seat) => seat.is_yours);
    await askTable("seats", { name, secret: secret() });
    if (isFirst) remember("name", name);
    inputById("name").value = "";
  });
  $("add-bot").onsubmit = oneAtATime(() =>
    askTable("bots", { bot: bot.value, name: nameForABot() }),
  );
  $("start").onclick = $("rematch").onclick = oneAtATime(start);
  $("copy").onclick = () => {
    inputById("link").select();
    // The clipboard API is missing on a plain-HTTP address in the local network.
    if (document.execCommand("copy")) notify(say("copied"));
  };
  $("local-only").hidden = !/^(localhost|127\..*|0\.0\.0\.0|\[::1\])$/.test(location.hostname);
}

// It reads the same in every language, and a repeated request then adds no second bot.
function nameForABot() {
  const taken = view.seats.map((seat) => seat.name.toLowerCase().replace(/\s/g, ""));
  let number = 1;
  while (taken.includes(`robo${number}`)) number++;
  return `Robo ${number}`;
}

async function start() {
  const { version } = view;
  await saveEdits();
  await askTable("start", { version }).catch((error) => {
    if (!["already_started", "stale_version"].includes(error.reason)) throw error; // Otherwise it is done.
  });
}

/** @param {SeatView} seat @returns the most telling first, since a phone cuts the last off */
export function aboutSeat(seat) {
  const notes = [
    seat.is_yours && say("you"),
    seat.is_person && !seat.is_present && !seat.has_left && say("away"),
    seat.has_left && say("has_left"),
    seat.has_resigned && say("has_resigned"),
    seat.bot && say("bot", { bot: botInWords(seat.bot) }),
    seat.is_host && say("host"),
  ];
  return notes.filter((note) => typeof note === "string");
}

/** @param {string} words @param {string} path @param {object} message @param {string} [question] */
function button(words, path, message, question) {
  const click = oneAtATime(() => (question && !confirm(say(question))) || askTable(path, message));
  return make("button", { class: "link", click }, say(words));
}

const takeBack = (/** @type {SeatView} */ { id }) =>
  button("take_back", "hand-over", { seat: id, bot: null });

/** @param {SeatView} seat Each button names it by its id, so none can hit a neighbour. */
function buttonsFor(seat) {
  const isInPlay = seat.is_playing && isRunning() && !seat.has_resigned,
    which = { seat: seat.id };
  const handOver = seat.is_yours ? "hand_over_mine" : "hand_over";
  const [leave, question] = seat.is_yours
    ? ["leave", "confirm_leave"]
    : ["remove", "confirm_remove"];
  const resign = make(
    "button",
    {
      class: "link",
      click: oneAtATime(
        () =>
          confirm(say("confirm_resign")) && askTable("resign", { ...which, version: view.version }),
      ),
    },
    say("resign"),
  );
  return [
    isInPlay && seat.may_hand_over && button(handOver, "hand-over", { ...which, bot: "expert" }),
    isInPlay && seat.is_yours && resign,
    (view.is_host || seat.is_yours) && button(leave, "leave", which, isInPlay ? question : ""),
  ].filter((each) => each !== false);
}

/** @param {SeatView} seat */
function seatLine(seat) {
  const notes = [...aboutSeat(seat), ...(view.game && !seat.is_playing ? [say("next_game")] : [])];
  return make(
    "li",
    {},
    make("span", {}, nameNode(seat.name), " ", make("small", {}, notes.join(" · "))),
    ...buttonsFor(seat),
  );
}

// Whatever keeps this visitor from playing stands at the top for as long as it holds.
function standing() {
  if (view.fault) return [view.fault];
  const own = view.seats.filter((seat) => seat.is_yours);
  const stoodInFor = own.find((seat) => seat.is_person && seat.bot && !seat.has_resigned);
  if (stoodInFor)
    return [
      ...sayWithNodes("bot_plays_for", { name: nameNode(stoodInFor.name) }),
      " ",
      takeBack(stoodInFor),
    ];
  if (own.length)
    return isRunning() && !own.some((seat) => seat.is_playing) ? [say("seated_for_next")] : [];
  const why = wasRemoved ? [say("you_were_removed"), " "] : [];
  if (!view.free_seats) return [...why, say("watching_full")];
  if (!view.game) return why;
  const click = () => inputById("name").focus();
  return [...why, say("watching"), " ", make("button", { class: "link", click }, say("join_next"))];
}

const waysBack = () =>
  view.seats
    .filter((seat) => seat.may_return)
    .flatMap(({ id, name }) => {
      const click = oneAtATime(() => askTable("return", { seat: id }));
      return [
        " ",
        make(
          "button",
          { class: "link", click },
          ...sayWithNodes("return", { name: nameNode(name) }),
        ),
      ];
    });

/** @param {TableView} next */
function tellNews(next) {
  const fresh = next.news.filter((news) => view && news.version > view.version);
  addLines(fresh.map((news) => make("div", { class: "news" }, news.text)));
  const own = fresh.filter((news) => news.is_yours && ANNOUNCED.includes(news.type)).at(-1);
  if (own) notify(own.text);
  for (const news of next.news) if (news.is_yours) wasRemoved = news.type === "removed";
}

/** @param {TableView} next */
export function drawSeats(next) {
  const isFirst = !view;
  tellNews(next);
  view = next;
  const { seats, is_host, game } = view,
    isSeated = seats.some((seat) => seat.is_yours);
  if (isFirst && !isSeated) inputById("name").value = recall("name") ?? "";

  const facts = [
    seats,
    is_host,
    view.may_start,
    game !== null,
    isRunning(),
    wasRemoved,
    view.fault,
  ];
  if (isSame(facts, drawn)) return;
  drawn = facts;
  const staying = seats.filter((seat) => !seat.has_left);
  if (isSeated)
    noteTable(
      tableKey(),
      staying.map((seat) => seat.name),
    );
  $("seats").replaceChildren(...staying.map(seatLine));
  $("standing").replaceChildren(...standing(), ...waysBack());
  $("standing").hidden = !$("standing").hasChildNodes();
  inputById("link").value = new URL(`./#${tableKey()}`, location.href).href;
  $("join-label").textContent = say(isSeated ? "another_name" : "your_name");
  $("join").hidden = !view.free_seats;
  $("add-bot").hidden = !view.free_seats || !is_host;
  $("start").hidden = !is_host || game !== null;
  $("rematch").hidden = !is_host || (isRunning() && !view.may_start);
  inputById("start").disabled = inputById("rematch").disabled = !view.may_start;
  const host = seats.find((seat) => seat.is_host);
  $("waiting").replaceChildren(
    ...(host ? sayWithNodes("waiting", { name: nameNode(host.name) }) : [say("host_watches")]),
  );
  $("waiting").hidden = is_host || (isRunning() && host !== undefined);
}
