// Sends a change to the device, and says why if it is not taken. Nothing is queued or sent again.
import { byId } from "./dom.js";
import { ask } from "./live.js";
import { _, language } from "./words.js";

const WITHIN_MS = 4000; // the device withdraws a request after 3 s
const REFUSAL_MS = 5000;
let isLive = false;
let timer = null;

export const setLive = (live) => (isLive = live);

export function refuse(reason) {
  clearTimeout(timer);
  byId("refusal").textContent = reason;
  timer = setTimeout(() => (byId("refusal").textContent = ""), REFUSAL_MS);
}

export const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

async function post(route, content) {
  if (!isLive) return { error: _("Not sent, as the page is not live") };
  // Without a policy of its own, Safari would send "Origin: null".
  const how = { method: "POST", body: JSON.stringify(content), referrerPolicy: "same-origin" };
  const headers = { "Content-Type": "application/json" };
  const answer = await ask(`${route}?lang=${language}`, WITHIN_MS, { ...how, headers }).catch(() => ({}));
  return (
    answer.content || { error: _("The device did not answer. See what happened last before you tap again") }
  );
}

// Gives the device's answer: an `error`, or else the new `revision`.
export async function send(route, content) {
  refuse("");
  const answer = await post(route, content);
  if (answer.error) refuse(answer.error);
  return answer;
}
