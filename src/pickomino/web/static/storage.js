// What this browser remembers between visits: settings, names and the secrets of its seats.

/**
 * A copy of what was stored since the page loaded. A browser may refuse to store anything, and
 * with this copy the page still works until it is reloaded.
 * @type {Map<string, string>}
 */
const storedInThisVisit = new Map();

/**
 * Return the text that was stored under this key, or undefined if there is none.
 * @param {string} key
 */
export function recall(key) {
  try {
    return localStorage.getItem(`pickomino.${key}`) ?? storedInThisVisit.get(key);
  } catch {
    return storedInThisVisit.get(key);
  }
}

/**
 * Store a value as text under this key, for this visit and for later ones.
 * @param {string} key
 * @param {string | boolean} value
 */
export function remember(key, value) {
  storedInThisVisit.set(key, String(value));
  try {
    localStorage.setItem(`pickomino.${key}`, String(value));
  } catch {
    // The browser refuses storage, so the value lasts only until a reload.
  }
}
