// Parts of a page, marked `data-live`, that keep themselves up to date while one of them holds a `data-pause`.

/** @param {ParentNode} root */
export function showLocalTimes(root) {
  const format = new Intl.DateTimeFormat(document.documentElement.lang, {
    year: "numeric", month: "short", day: "numeric", hour: "2-digit", minute: "2-digit", hourCycle: "h23", timeZoneName: "short",
  });
  for (const time of root.querySelectorAll("time")) {
    time.title = time.dateTime = time.textContent ?? "";
    time.textContent = format.format(new Date(time.dateTime));
  }
}

/** @param {ParentNode} root */
export function showMathematics(root) {
  for (const formula of root.querySelectorAll("x-equation")) {
    const displayMode = formula.getAttribute("type") === "display";
    window.katex?.render(formula.textContent ?? "", formula, { displayMode, throwOnError: false, strict: "ignore", maxSize: 50 });
  }
}

/**
 * As `fetch`, but null if the server is down or hangs.
 * @param {string} address
 * @param {RequestInit} options
 */
export async function request(address, options = {}, seconds = 15) {
  const timeout = new AbortController();
  setTimeout(() => timeout.abort(), seconds * 1000);
  try {
    const response = await fetch(address, { ...options, signal: timeout.signal });
    return { status: response.status, isRedirect: response.type === "opaqueredirect", text: await response.text() };
  } catch {
    return null;
  }
}

/** @param {string} html */
export const parsePage = (html) => new DOMParser().parseFromString(html, "text/html");

/** What the server last sent for each region. One in which somebody types leaves it, and is never replaced. */
const shown = new Map([...document.querySelectorAll("[data-live]")].map((region) => [region, region.innerHTML]));
for (const region of shown.keys()) region.addEventListener("input", () => shown.delete(region));
const address = document.querySelector("[data-address]")?.getAttribute("data-address");
let timer = 0;
let turn = 0;

/** @param {Document} page */
export function update(page) {
  for (const [region, html] of shown) {
    const fresh = page.getElementById(region.id)?.innerHTML ?? "";
    if (fresh === html) continue;
    const focused = region.contains(document.activeElement) && document.activeElement?.getAttribute("href");
    region.innerHTML = fresh;
    shown.set(region, fresh);
    const tabs = address && page.querySelector(".tabs");
    if (tabs) document.querySelector(".tabs")?.replaceWith(tabs);
    showLocalTimes(region);
    region.dispatchEvent(new Event("updated", { bubbles: true }));
    if (focused) [...region.querySelectorAll("a")].find((link) => link.getAttribute("href") === focused)?.focus();
  }
}

/** Fetches the page now, and goes on until that works and nothing is awaited. Null if it did not work this time. */
export async function refresh() {
  const own = ++turn;
  const answer = await request(address ?? location.href);
  if (own !== turn) return null; // a later answer is on its way
  const page = answer?.status === 200 ? parsePage(answer.text) : null;
  const isSamePage = Boolean(page?.querySelector("[data-live]"));
  document.getElementById("offline")?.toggleAttribute("hidden", isSamePage);
  if (page && isSamePage) update(page);
  keepLive(isSamePage ? 0 : 2000);
  return isSamePage ? page : null;
}

export function keepLive(pauseIfUnmarked = 0) {
  const mark = [...shown.keys()].map((region) => region.querySelector("[data-pause]")).find(Boolean);
  const pause = mark ? Number(mark.getAttribute("data-pause")) : pauseIfUnmarked;
  clearTimeout(timer);
  if (pause > 0) timer = setTimeout(() => (document.hidden ? keepLive(pause) : refresh()), pause);
}
