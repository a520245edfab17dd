// One request to the server.

import { setup, t } from "./dom.js";
import { store } from "./store.js";

const MOST_KEEPALIVE_LETTERS = 10_000; // browsers let only a small request outlive its tab

/** The server has judged the request, and said no. Any other error means that it may never have got there. */
export class Refusal extends Error {}

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export async function request(path, body, { session = setup.session, query = {} } = {}) {
  const headers = {
    "X-Couloir": "1",
    "Content-Type": body instanceof Blob ? "application/octet-stream" : "application/json",
  };
  const options =
    body === undefined ? {} : { method: "POST", headers, body: body instanceof Blob ? body : JSON.stringify(body) };
  options.keepalive = path === "edit" && options.body.length < MOST_KEEPALIVE_LETTERS;
  const address = `/api/${session}/${path}?${new URLSearchParams({ lang: setup.language, ...query })}`;
  const response = await fetch(address, options).catch(() => Promise.reject(new Error(t("noAnswer"))));
  store.lockedOut = response.status === 403;
  if (response.ok) return response;
  const { error, ...details } = await response.json().catch(() => ({ error: response.statusText }));
  if (store.lockedOut) throw new Error(error); // like a server that is down: the request itself was not judged
  throw Object.assign(new Refusal(error), { status: response.status }, details);
}

export const ask = async (...details) => (await request(...details)).json();
