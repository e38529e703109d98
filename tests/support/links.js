import { deflateRawSync, inflateRawSync } from "node:zlib";

export const linkTo = (program) => `#v1.${deflateRawSync(JSON.stringify(program)).toString("base64url")}`;
export const readLink = (link) => JSON.parse(inflateRawSync(Buffer.from(link.split("#v1.")[1], "base64url")));
