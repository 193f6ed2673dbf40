// Keeps values for as long as the browser's tab is open, across reloads and visits to other pages.
// If the browser refuses to store a value, the page works on until it is left.

/**
 * Return the value stored as JSON under this key in the tab's `sessionStorage`, or else null.
 * @param {string} key
 * @returns {any}
 */
export function recallInTab(key) {
  try {
    return JSON.parse(sessionStorage.getItem(`pickomino.${key}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * Store a value as JSON under this key in the tab's `sessionStorage`.
 * If that fails, delete this page's other values there and try once more. A second failure is
 * ignored.
 * @param {string} key
 * @param {unknown} value Anything that JSON can hold.
 */
export function rememberInTab(key, value) {
  const store = () => sessionStorage.setItem(`pickomino.${key}`, JSON.stringify(value));
  try {
    store();
  } catch {
    try {
      for (const other of Object.keys(sessionStorage)) {
        if (other.startsWith("pickomino.")) sessionStorage.removeItem(other);
      }
      store();
    } catch {
      // The browser allows this page no storage at all.
    }
  }
}

/**
 * Change the page's address without loading it, as a new entry of the history or in the current one.
 * @param {string} address
 * @param {{ state?: unknown, isNewEntry?: boolean }} [details] `state` is kept with the entry.
 */
export function changeAddress(address, { state = null, isNewEntry = false } = {}) {
  try {
    if (isNewEntry) history.pushState(state, "", address);
    else history.replaceState(state, "", address);
  } catch {
    // Safari refuses more than about ten changes a second, which a key that is held down can cause.
  }
}
