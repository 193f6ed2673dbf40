// What every part of the page needs: elements, words, notices and the browser's memory.

export const $ = (id) => document.getElementById(id);

// Strings go in as text nodes, so a name can never become markup.
export function make(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node[name] = value;
    else node.setAttribute(name, value);
  }
  node.append(...children);
  return node;
}

export const nameNode = (name) => make("bdi", {}, name);

export function show(screen) {
  for (const id of ["home", "lobby", "table"]) $(id).hidden = id !== screen;
}

// A browser may refuse storage. The page then still works until it is reloaded.
const fallback = new Map();
export function recall(key) {
  try {
    return localStorage.getItem(`pickomino.${key}`) ?? fallback.get(key);
  } catch {
    return fallback.get(key);
  }
}
export function remember(key, value) {
  fallback.set(key, String(value));
  try {
    localStorage.setItem(`pickomino.${key}`, value);
  } catch {}
}

const offered = [...$("language").options].map((option) => option.value);
const wanted = [recall("language"), ...navigator.languages.map((tag) => tag.split("-")[0])];
export const language = wanted.find((each) => offered.includes(each)) ?? "en";
const words = await (await fetch(`/static/words/${language}.json`)).json();

export const canSay = (key) => key in words;

// The words in pieces, since a value may be an element. A `count` chooses the plural form.
export function phrase(key, values = {}) {
  const forms = words[key];
  const template = forms[new Intl.PluralRules(language).select(values.count)] ?? forms.other ?? forms;
  return template.split(/\{(\w+)\}/).map((part, index) => (index % 2 ? values[part] : part));
}
export const say = (key, values) => phrase(key, values).join("");
export const percent = (share, options) =>
  share.toLocaleString(language, { style: "percent", maximumFractionDigits: 1, ...options });

export function translatePage() {
  document.documentElement.lang = $("language").value = language;
  document.title = say("title");
  for (const node of document.querySelectorAll("[data-say]")) node.textContent = say(node.dataset.say);
  for (const node of document.querySelectorAll("[data-label]")) node.ariaLabel = say(node.dataset.label);
}

// A notice stays until it is dismissed or this visitor does something else.
export function notify(text) {
  $("notice").hidden = !text;
  $("notice-text").textContent = text;
}

export const reported = (handler) => async (event) => {
  notify("");
  try {
    await handler(event);
  } catch (error) {
    notify(error.message);
  }
};
