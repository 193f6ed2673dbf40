// An uploaded file and its games. The browser's history holds it, so it survives a reload.

import { $, inputById, make } from "./elements.js";
import { drawEvening, hideEvening } from "./evening.js";
import { joinWithAnd, say } from "./language.js";
import { Refusal, showingRefusals } from "./notices.js";
import { showReplay } from "./replay.js";
import { askServer } from "./server.js";

/**
 * @typedef {{ bytes: ArrayBuffer, encoding: string, listing: import("./api").UploadedGames, game: number, turn: number }} Upload
 */

const MAX_UPLOAD_KIB = 256;

/** @param {ArrayBuffer} bytes @param {string} encoding @returns {Promise<Upload>} */
async function read(bytes, encoding) {
  return {
    bytes,
    encoding,
    listing: await askServer("replay/games", bytes, { encoding }),
    game: 1,
    turn: 0,
  };
}

/** @param {File} file */
export async function loadUpload(file) {
  if (file.size > 1024 * MAX_UPLOAD_KIB) {
    throw new Refusal(
      "request_entity_too_large",
      say("refused_request_entity_too_large", { limit: MAX_UPLOAD_KIB }),
    );
  }
  const upload = await read(await file.arrayBuffer(), ""),
    { games, needs_encoding } = upload.listing;
  // With no other game or encoding to choose, a fault ends it here.
  if (games.length < 2 && !needs_encoding) await askServer("replay", upload.bytes);
  return upload;
}

/** @param {Upload} upload */
export function showUpload(upload) {
  const { bytes, encoding, listing } = upload,
    games = inputById("games"),
    encodings = inputById("encoding");
  encodings.value = encoding;
  encodings.onchange = () =>
    showingRefusals(async () => showUpload(await read(bytes, encodings.value)));
  $("encoding-choice").hidden = !encoding && !listing.needs_encoding;
  games.replaceChildren(
    ...listing.games.map(
      ({ number, names, tags }) =>
        new Option(
          `${number}. ${[tags.title, tags.date, joinWithAnd(names)].filter(Boolean).join(" · ")}`,
          `${number}`,
        ),
    ),
  );
  games.onchange = () => showGame(upload, Number(games.value), 0);
  $("game-choice").hidden = listing.games.length < 2;
  hideEvening();
  if (listing.games.length > 1) {
    drawEvening(listing, (number, label) =>
      make(
        "button",
        { class: "link", click: () => (showGame(upload, number, 0), scrollTo(0, 0)) },
        label,
      ),
    );
  }
  showGame(upload, upload.game, upload.turn);
}

/** @param {Upload} upload @param {number} game @param {number} turn */
function showGame(upload, game, turn) {
  const query = { game: `${game}`, encoding: upload.encoding };
  const keepTurn = (/** @type {number} */ turn) =>
    history.replaceState({ ...upload, game, turn }, "");
  keepTurn(turn);
  inputById("games").value = query.game;
  showReplay({ load: (part) => askServer(`replay${part}`, upload.bytes, query), turn, keepTurn });
}
