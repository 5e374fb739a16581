// Follows the device's stream of states. It uses fetch, as EventSource hides both the beats and the status.

const TRY_EVERY_MS = 1000;
const SILENCE_MS = 4500; // the device sends something every 2 s
const GRACE_MS = 1500; // a break this short, as when a phone wakes, is not worth a banner
const REFUSALS = { 404: "key", 503: "full" };

// A request that went out while the network was down may hang long after it is back, so each has a limit.
// Gives the status, and what JSON came with it. It throws if there is no whole answer.
export async function ask(address, withinMs, options = {}) {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), withinMs);
  try {
    const response = await fetch(address, { ...options, signal: controller.signal });
    const isJson = response.headers.get("Content-Type") === "application/json";
    return { status: response.status, content: isJson ? await response.json() : null };
  } finally {
    clearTimeout(timer);
  }
}

async function* messagesOf(response) {
  const reader = response.body.getReader();
  const decoder = new TextDecoder();
  let unread = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const messages = (unread + decoder.decode(chunk.value, { stream: true })).split("\n\n");
    unread = messages.pop();
    yield* messages;
  }
}

// `onState(state, isNews)` gets each state; the first of a connection is never news.
// `onTrouble` gets "lost", "key" or "full", and null once the page is live again.
export function follow(address, onState, onTrouble) {
  const attempts = new Set();
  let current = null;
  let trouble = "lost";
  let downSince = Date.now();

  // Attempts overlap: one that went out while the network was down may hang long after it is back.
  async function connect() {
    const attempt = { controller: new AbortController(), heardAt: Date.now() };
    attempts.add(attempt);
    try {
      const response = await fetch(address(), { cache: "no-store", signal: attempt.controller.signal });
      trouble = REFUSALS[response.status] || "lost";
      if (response.ok) for await (const message of messagesOf(response)) hear(attempt, message);
    } catch (error) {
      if (attempt === current) console.warn(error);
    }
    drop(attempt);
  }

  function hear(attempt, message) {
    if (Date.now() - attempt.heardAt > SILENCE_MS) drop(attempt); // the phone slept, and this is stale
    if (!attempts.has(attempt)) return;
    attempt.heardAt = Date.now();
    if (!message.startsWith("data:")) return;
    const isNews = attempt === current;
    current = attempt;
    for (const other of attempts) if (other !== attempt) drop(other);
    onState(JSON.parse(message.slice("data:".length)), isNews);
    onTrouble(null);
  }

  function drop(attempt) {
    attempt.controller.abort();
    attempts.delete(attempt);
    if (attempt === current) [current, downSince] = [null, attempt.heardAt];
  }

  function check() {
    for (const attempt of attempts) if (Date.now() - attempt.heardAt > SILENCE_MS) drop(attempt);
    if (current || document.hidden) return;
    if (Date.now() - downSince > GRACE_MS) onTrouble(trouble);
    connect();
  }

  // A hidden page lets go: iOS would end its stream without a word.
  function reconnect() {
    attempts.forEach(drop);
    downSince = Date.now();
    check();
  }

  document.addEventListener("visibilitychange", reconnect);
  setInterval(check, TRY_EVERY_MS);
  check();
  return reconnect;
}
