import { awaitRequest } from "./request.ts";

const handle = awaitRequest((reply) => postMessage(reply));
addEventListener("message", ({ data }) => handle(data));
