// Writes and reads the analysis board's address, which holds all that the board shows.

import { make } from "./elements.js";
import { recallInTab, rememberInTab } from "./replay-storage.js";
import { tableKey } from "./server.js";

/** @typedef {import("./api").Setup} Setup */
/**
 * What an address holds.
 * @typedef {object} Address
 * @property {string} position The position's line. It is "" for the start of a game.
 * @property {string[]} names By seat. A name that is missing or "" stands for "Player 1" and so on.
 * @property {number[]} forfeited The seats that can no longer win.
 * @property {Setup | null} [setup] A position that has no line, because it contradicts itself.
 * @property {string | null} [mistake] The action that was played here, if the visitor is to find a
 *   better one.
 */

/**
 * Return the relative address that opens this position on the analysis board.
 * @param {Address} content
 */
export function boardAddress({ position, names, forfeited, setup, mistake }) {
  const query = new URLSearchParams();
  if (setup) {
    const stacks = setup.stacks.map((stack) => stack.join(" ")).join("/");
    const parts = { ...setup, stacks, face_down: setup.face_down.join(" ") };
    for (const [key, value] of Object.entries(parts)) if (value) query.set(key, String(value));
  } else if (position) {
    query.set("position", position);
  }
  if (names.some(Boolean)) for (const name of names) query.append("name", name);
  for (const seat of forfeited) query.append("forfeited", String(seat));
  if (mistake) query.set("mistake", mistake);
  // These three need no escape in a query, and the line is easier to read with them as they are.
  const text = String(query).replace(/%3D|%2C|%2F/g, decodeURIComponent);
  // A chat program takes punctuation at the end of a link for part of the sentence.
  return `./analysis${text ? "?" : ""}${text.replace(/[-.,/]$/, "$&&end")}`;
}

/**
 * Parse the analysis board's URL into the position, names, forfeits and mistake that it holds.
 * @returns {Address}
 */
export function readAddress() {
  const query = new URLSearchParams(location.search);
  const text = (/** @type {string} */ key) => query.get(key) ?? "";
  const setup = {
    rules: text("rules"),
    stacks: text("stacks").split("/").map(numbersIn),
    face_down: numbersIn(text("face_down")),
    player: numbersIn(text("player"))[0] ?? 0,
    kept: text("kept").replace(/[^1-5W]/g, ""),
    thrown: text("thrown").replace(/[^1-5W]/g, ""),
    rolling: query.has("rolling"),
    rethrown: numbersIn(text("rethrown"))[0] ?? 0,
    notes: text("notes"),
  };
  return {
    position: text("position"),
    names: query.getAll("name"),
    forfeited: query.getAll("forfeited").flatMap(numbersIn),
    setup: query.has("rules") ? setup : null,
    mistake: query.get("mistake"),
  };
}

/** @param {string} text */
const numbersIn = (text) => (text.match(/\d+/g) ?? []).map(Number);

/**
 * Return an `<a>` element that opens a position on the analysis board.
 * A click on it stores the current URL in this tab, so that the board can offer a link back.
 * @param {Address} content The position to open, with the players' names.
 * @param {string} label The link's text.
 */
export function linkToBoard(content, label) {
  const href = boardAddress(content);
  // The way back may hold a table's key, so it stays out of the address that people share.
  const click = () =>
    rememberInTab("way-back", { from: new URL(href, location.href).href, to: location.href });
  // To leave a table's page would make the visitor away, and nothing could tell them of their turn.
  // With "opener", the new tab gets a copy of this tab's storage, and so knows the way back.
  if (tableKey()) return make("a", { href, click, target: "_blank", rel: "opener" }, label);
  return make("a", { href, click }, label);
}

/**
 * Return the URL of the page whose link opened the analysis board at its current URL, or null.
 * @returns {string | null}
 */
export function wayBack() {
  const way = recallInTab("way-back");
  return way?.from === location.href ? way.to : null;
}
