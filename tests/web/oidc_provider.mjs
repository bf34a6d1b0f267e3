// Runs oidc-provider on loopback. It signs in whoever the cookie `who` names, as SUBJECT or SUBJECT@DOMAIN.
// usage: oidc_provider.mjs REDIRECT_URI

import { createServer } from "node:http";
import { homedir } from "node:os";
import process from "node:process";

const cache = process.env.XDG_CACHE_HOME ?? `${homedir()}/.cache`;
const { default: Provider } = await import(`${cache}/judge-dev/npm/node_modules/oidc-provider/lib/index.js`);

const server = createServer();
await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
const issuer = `http://127.0.0.1:${server.address().port}`;
const provider = new Provider(issuer, {
  clients: [{ client_id: "judge", client_secret: "a secret: 100%", redirect_uris: [process.argv[2]] }],
  claims: { openid: ["sub", "hd", "student_number"], email: ["email"] },
  conformIdTokenClaims: false,
  features: { devInteractions: { enabled: false } },
  pkce: { required: () => true },
  findAccount: (_, sub) => {
    const [number, hd] = sub.split("@");
    return { accountId: sub, claims: () => ({ sub, hd, student_number: number, email: "ann@example.edu" }) };
  },
});

const answer = provider.callback();
server.on("request", async (request, response) => {
  if (!request.url.startsWith("/interaction/")) return answer(request, response);
  const accountId = /who=([^;]+)/.exec(request.headers.cookie)?.[1];
  if (!accountId) return provider.interactionFinished(request, response, { error: "access_denied" });
  const grant = new provider.Grant({ accountId, clientId: "judge" });
  grant.addOIDCScope("openid profile email");
  return provider.interactionFinished(request, response, { login: { accountId }, consent: { grantId: await grant.save() } });
});
process.stdout.write(`${issuer} is open\n`);
