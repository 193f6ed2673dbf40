// An uploaded file: choosing among its games, and asking the visitor how to read it where the
// server cannot tell. The browser's tab keeps the file, so that it survives a reload.

import { make } from "./elements.js";
import { drawEvening, hideEvening } from "./evening.js";
import { capitalized, joinWithAnd, say } from "./language.js";
import { Refusal, showingRefusals } from "./notices.js";
import { changeAddress, recallInTab, rememberInTab } from "./replay-storage.js";
import { showReplay, showReplayScreen } from "./replay.js";
import { askServer, newSecret } from "./server.js";

/** @typedef {import("./api").UploadedGames} UploadedGames */
/**
 * @typedef {object} Upload
 * @property {string} id Names the file in the page's address and in the tab's storage.
 * @property {ArrayBuffer} bytes
 * @property {string} encoding The encoding that the visitor has chosen, or "" for UTF-8.
 * @property {(import("./api").DoubtAnswer & { question: string })[]} answers The visitor's answers
 *   so far, in order, each with its question.
 * @property {UploadedGames} listing What the server has found in the file, when read in that way.
 */

const MAX_UPLOAD_KIB = 256;
const OTHER_ENCODINGS = ["cp1252", "cp1250", "cp1254", "mac_roman"];

/**
 * Return the query parameters `encoding` and `answer` with which the server is to read an upload.
 * `answer` encodes the visitor's replies so far to the server's questions about a spreadsheet.
 * @param {Omit<Upload, "listing">} upload
 */
const readingOf = ({ encoding, answers }) => ({
  encoding,
  // Each answer includes all those before it.
  answer: answers.at(-1)?.answer ?? "",
});

/**
 * Send an uploaded file to the server, and return a copy of the upload with the games as `listing`.
 * @param {Omit<Upload, "listing">} upload
 * @returns {Promise<Upload>}
 */
const withListing = async (upload) => ({
  ...upload,
  listing: await askServer("replay/games", upload.bytes, readingOf(upload)),
});

/**
 * Send a file of games to the server, and return its bytes with a new id and the list of its games.
 * Throw a `Refusal` if the file is too large or cannot be read.
 * @param {File} file
 */
export async function loadUpload(file) {
  // This comes first, since a photo is usually too large as well, and a smaller one would not help.
  const kind = file.type.match(/^(image|video|audio)(?=\/)|pdf$/)?.[0];
  if (kind) throw new Refusal("unreadable", `${say(`file_is_${kind}`)} ${say("files_that_open")}`);
  if (file.size > 1024 * MAX_UPLOAD_KIB) {
    const message = say("refused_request_entity_too_large", { limit: MAX_UPLOAD_KIB });
    throw new Refusal("request_entity_too_large", message);
  }
  const bytes = await file.arrayBuffer();
  const upload = await withListing({
    id: newSecret().slice(0, 8),
    bytes,
    encoding: "",
    answers: [],
  });
  const { games, needs_encoding, doubt, remedy, summary } = upload.listing;
  const hasMoreToShow = games.length > 1 || needs_encoding || doubt || remedy || summary.length > 0;
  // With nothing else to show, a fault is only a notice, and the visitor stays where they are.
  if (!hasMoreToShow) await askServer("replay", bytes);
  return upload;
}

/**
 * Show again the uploaded file that the URL's `replay` names, from this tab's storage.
 * Return whether it is shown, which it is not if the tab lacks it or the server refuses it.
 */
export async function reopenUpload() {
  const query = new URLSearchParams(location.search);
  const stored = recallInTab(`upload.${query.get("replay")}`);
  if (!stored) return false;
  const bytes = Uint8Array.from(atob(stored.bytes), (byte) => byte.charCodeAt(0)).buffer;
  let isShown = false;
  await showingRefusals(async () => {
    showUpload(await withListing({ ...stored, bytes }), query);
    isShown = true;
  });
  return isShown;
}

/**
 * Keep an uploaded file in this tab's storage, and show the replay of one of its games.
 * If the server has a question about how to read the file, show that question instead.
 * @param {Upload} upload
 * @param {URLSearchParams} place The `game` and the `ply` to show, by default the first of each.
 */
export function showUpload(upload, place = new URLSearchParams()) {
  const { id, encoding, answers, listing } = upload;
  const bytes = btoa(
    Array.from(new Uint8Array(upload.bytes), (n) => String.fromCharCode(n)).join(""),
  );
  rememberInTab(`upload.${id}`, { id, bytes, encoding, answers });

  const gameMenu = makeGameMenu(listing);
  /** @type {(number: string, ply?: string) => void} */
  function showGame(number, ply = "0") {
    changeAddress(`./?${new URLSearchParams({ replay: id, game: number, ply })}`);
    gameMenu.value = number;
    const query = { ...readingOf(upload), game: number };
    showReplay((part) => askServer(`replay${part}`, upload.bytes, query));
  }
  gameMenu.onchange = () => showGame(gameMenu.value);

  /** @param {Partial<Upload>} changes */
  const readAgain = (changes) =>
    showingRefusals(async () => showUpload(await withListing({ ...upload, ...changes })));
  const hasSeveralGames = listing.games.length > 1;
  const question = listing.doubt ?? listing.remedy;
  showReplayScreen().replaceChildren(
    encoding || listing.needs_encoding ? encodingChoice(encoding, readAgain) : "",
    answers.length ? answersGiven(answers, readAgain) : "",
    question ? doubtQuestion(question, answers, readAgain) : "",
    make("small", { id: "upload-summary" }, listing.summary.join(" ")),
    listing.games.length ? "" : make("p", {}, say("refused_no_game")),
    hasSeveralGames ? make("label", {}, say("choose_game"), gameMenu) : "",
  );

  hideEvening();
  if (listing.doubt || !listing.games.length) {
    changeAddress(`./?replay=${id}`);
    document.getElementById("doubt")?.focus();
    return;
  }
  if (hasSeveralGames) {
    drawEvening(listing, (number, label) => {
      function click() {
        showGame(`${number}`);
        scrollTo(0, 0);
      }
      return make("button", { class: "link", click }, label);
    });
  }
  showGame(place.get("game") ?? "1", place.get("ply") ?? "0");
}

/**
 * Return a menu of the file's games, each with its title, date and players.
 * @param {UploadedGames} listing
 */
function makeGameMenu({ games }) {
  const options = games.map(({ number, names, tags }) => {
    const facts = [tags.title, tags.date, joinWithAnd(names)].filter(Boolean);
    return new Option(`${number}. ${facts.join(" · ")}`, `${number}`);
  });
  return /** @type {HTMLSelectElement} */ (make("select", { id: "games" }, ...options));
}

/**
 * Return a labelled menu of the text encodings in which an uploaded file can be read.
 * @param {string} current The encoding to select, or "" for UTF-8.
 * @param {(changes: Partial<Upload>) => void} readAgain Is called with the chosen `encoding` and an
 *   empty list of `answers`.
 */
function encodingChoice(current, readAgain) {
  const others = OTHER_ENCODINGS.map((name) => new Option(say(`encoding_${name}`), name));
  const menu = /** @type {HTMLSelectElement} */ (
    make("select", { id: "encoding" }, new Option("UTF-8", ""), ...others)
  );
  menu.value = current;
  // The answers name columns, whose names depend on the encoding.
  menu.onchange = () => readAgain({ encoding: menu.value, answers: [] });
  return make("label", {}, say("choose_encoding"), menu);
}

/**
 * Return a panel with the server's question on how to read a spreadsheet, and a button per answer.
 * @param {import("./api").Doubt} doubt
 * @param {Upload["answers"]} earlier The visitor's answers to earlier questions.
 * @param {(changes: Partial<Upload>) => void} readAgain Is called on a click, with `answers` set to
 *   the earlier ones and the clicked one.
 */
function doubtQuestion({ question, answers }, earlier, readAgain) {
  const buttons = answers.map((answer) => {
    const click = () => readAgain({ answers: [...earlier, { ...answer, question }] });
    return make("button", { click }, capitalized(answer.label));
  });
  return make(
    "section",
    { id: "doubt", class: "panel", tabindex: -1, "aria-labelledby": "doubt-question" },
    make("h2", {}, say("doubt_heading")),
    make("p", { id: "doubt-question" }, capitalized(question)),
    make("div", { class: "row" }, ...buttons),
  );
}

/**
 * Return an element that lists the visitor's answers about a spreadsheet, with an undo button.
 * @param {Upload["answers"]} answers
 * @param {(changes: Partial<Upload>) => void} readAgain Is called by that button, with all the
 *   `answers` but the last.
 */
function answersGiven(answers, readAgain) {
  const lines = answers.map(({ question, label }) =>
    make("div", {}, capitalized(question), " ", make("b", {}, capitalized(label))),
  );
  const click = () => readAgain({ answers: answers.slice(0, -1) });
  const undo = make("button", { class: "link", click }, say("undo_answer"));
  return make("small", { id: "upload-answers" }, ...lines, undo);
}
