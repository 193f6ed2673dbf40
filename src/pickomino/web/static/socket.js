// Keeps a WebSocket open to the table, over which the server sends a view after every change.

import { $ } from "./elements.js";
import { language, say } from "./language.js";
import { asRefusal, hideUnreachableNoticeOlderThan, Refusal } from "./notices.js";
import { askTable, tableKey, tableSecret } from "./server.js";

/** @typedef {import("./api").TableView} TableView */

// The server sends something at least every 2 seconds, so a longer silence means trouble.
const WARN_AFTER_SILENCE_MS = 4500;
const RECONNECT_AFTER_SILENCE_MS = 10_000;
const RECONNECT_AFTER_CLOSE_MS = 1000;
const REPORT_ACTIVITY_EVERY_MS = 20_000;
/** How long a visitor gets to read that a request had no answer, while the socket works. */
const READING_TIME_MS = 5000;
/** The reasons for a refusal after which the server may let this page in again. */
const PASSING_REASONS = ["too_many_pages", "request_timeout"];

/** @type {WebSocket | null} */
let socket = null;
let warningTimer = 0;
let reconnectionTimer = 0;
let activityReportedAt = 0;
/** How many sockets in a row got no message, although the server answered plain requests. */
let blockedSockets = 0;

/**
 * Connect to the open table, and connect again whenever the connection drops.
 * @param {(view: TableView) => void} onView Is called with the table at first and after each change.
 * @param {(refusal: Refusal) => void} onRefusal Is called if the server turns this page away.
 */
export function listenToTable(onView, onRefusal) {
  closeSocket();
  const address = new URL(`api/rooms/${tableKey()}/live`, location.href);
  const current = new WebSocket(address.href.replace(/^http/, "ws"));
  socket = current;
  let hasReceived = false;

  /**
   * Schedule a new WebSocket connection to the table after this delay, replacing any such timer.
   * @param {number} milliseconds
   */
  function reconnectAfter(milliseconds) {
    clearTimeout(reconnectionTimer);
    reconnectionTimer = setTimeout(() => listenToTable(onView, onRefusal), milliseconds);
  }

  function showWarning() {
    clearTimeout(warningTimer);
    if (blockedSockets < 2) $("offline").textContent = say("offline");
    $("offline").hidden = false;
    if (!hasReceived) checkForBlockedSockets();
  }

  function restartSilenceTimers() {
    clearTimeout(warningTimer);
    warningTimer = setTimeout(showWarning, WARN_AFTER_SILENCE_MS);
    reconnectAfter(RECONNECT_AFTER_SILENCE_MS);
  }

  current.onopen = () => {
    current.send(JSON.stringify({ secret: tableSecret(), language, answers_pulses: true }));
  };
  current.onclose = () => {
    showWarning();
    reconnectAfter(RECONNECT_AFTER_CLOSE_MS);
  };
  current.onmessage = ({ data }) => {
    hasReceived = true;
    blockedSockets = 0;
    hideUnreachableNoticeOlderThan($("offline").hidden ? READING_TIME_MS : 0);
    $("offline").hidden = true;
    restartSilenceTimers();
    const message = JSON.parse(data);
    if (message.seats) {
      onView(message);
    } else if (message.reason) {
      stopListening();
      if (PASSING_REASONS.includes(message.reason)) reconnectAfter(RECONNECT_AFTER_SILENCE_MS);
      onRefusal(new Refusal(message.reason, message.message));
    } else {
      // This is a pulse. A turn's clock runs only while some seated page answers its pulses.
      current.send(JSON.stringify({ read: true }));
    }
  };
  window.ononline = () => {
    if (socket) reconnectAfter(0);
  };
  restartSilenceTimers();
}

/**
 * Ask the server with a plain request whether it is there. If it keeps answering while every
 * socket fails, make the warning say that something on the way does not pass WebSockets.
 */
async function checkForBlockedSockets() {
  const refusal = await askTable("live").catch(asRefusal);
  if ($("offline").hidden) return;
  blockedSockets = refusal.reason === "no_websocket" ? blockedSockets + 1 : 0;
  // One such answer proves nothing, since the server may have come back just after the failure.
  $("offline").textContent = blockedSockets >= 2 ? refusal.message : say("offline");
}

/** Close the socket, if there is one, without a warning and without connecting again. */
function closeSocket() {
  clearTimeout(warningTimer);
  clearTimeout(reconnectionTimer);
  if (!socket) return;
  socket.onopen = null;
  socket.onclose = null;
  socket.onmessage = null;
  socket.close();
  socket = null;
}

/** Disconnect from the table, and hide any warning about the connection. */
export function stopListening() {
  closeSocket();
  $("offline").hidden = true;
}

/** Tell the server that the visitor has touched the page, unless it was told a moment ago. */
function reportActivity() {
  if (socket?.readyState !== WebSocket.OPEN) return;
  if (Date.now() - activityReportedAt < REPORT_ACTIVITY_EVERY_MS) return;
  activityReportedAt = Date.now();
  socket.send("{}");
}

// A visitor whose page is open but long untouched counts as away, and does not stay the host.
for (const type of ["pointerdown", "pointermove", "keydown"]) {
  addEventListener(type, reportActivity);
}
