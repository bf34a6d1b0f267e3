"""A small LTI 1.3 platform on loopback, as strict as Canvas and Moodle together. PyJWT signs and verifies.

POST /control changes `state`, and answers with it. A launch is described by its lti_message_hint.
"""

import html
import json
import threading
import time
import uuid
from datetime import datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit
from urllib.request import ProxyHandler, build_opener

import jwt
from cryptography.hazmat.primitives.asymmetric import rsa

SPEC = "https://purl.imsglobal.org/spec/"
LTI = SPEC + "lti/claim/"
SCORE, ROSTER = SPEC + "lti-ags/scope/score", SPEC + "lti-nrps/scope/contextmembership.readonly"
TOOL = SPEC + "lti-tool-configuration"

keys = {}
lock = threading.Lock()
state = {
    "key": "first",
    "tool": {},
    "members": [],
    "scores": {},  # by subject
    "requests": 0,
    "stale": 0,
    "tokens": {},
    "fail_every": 0,
    "refusal": None,
}


class Refusal(Exception):
    pass


def require(holds, status, text):
    if not holds:
        raise Refusal(status, text)


def key_named(name):
    return keys.get(name) or keys.setdefault(name, rsa.generate_private_key(65537, 2048))


def from_tool(token, audience):
    """Keeps the tool's keys, as platforms do, so a key has to be published before it is used."""
    if "tool_keys" not in state:
        state["tool_keys"] = json.load(build_opener(ProxyHandler({})).open(state["tool"]["jwks_uri"]))["keys"]
    state["tool_key"] = jwt.get_unverified_header(token)["kid"]
    found = [key for key in state["tool_keys"] if key["kid"] == state["tool_key"]]
    require(found, 401, "unknown key")
    return jwt.decode(token, jwt.PyJWK(found[0]).key, ["RS256"], audience=audience, issuer="client")


def launch_token(wish, nonce):
    now = int(time.time())
    claims = {
        "iss": site,
        "aud": "client",
        "sub": wish["sub"],
        "name": wish.get("name", ""),
        "iat": now,
        "exp": now + 60,
        "nonce": nonce,
        LTI + "version": "1.3.0",
        LTI + "deployment_id": "deployment",
        LTI + "target_link_uri": state["tool"]["redirect_uris"][0],
        LTI + "roles": ["http://purl.imsglobal.org/vocab/lis/v2/" + role for role in wish["roles"]],
        LTI + "context": {"id": wish.get("context", "c1"), "title": "Algorithms"},
        LTI + "lis": {"person_sourcedid": wish.get("id", "")},
        SPEC + "lti-nrps/claim/namesroleservice": {"context_memberships_url": site + "/members"},
    }
    if wish.get("select"):
        claims[LTI + "message_type"] = "LtiDeepLinkingRequest"
        settings = {
            "deep_link_return_url": site + "/return",
            "accept_types": ["ltiResourceLink"],
            "data": "echo",
        }
        claims[SPEC + "lti-dl/claim/deep_linking_settings"] = settings
    else:
        claims[LTI + "message_type"] = "LtiResourceLinkRequest"
        claims[LTI + "resource_link"] = {"id": wish.get("link", "menu"), "title": "Week 1 in the LMS"}
    if "link" in wish:
        claims[LTI + "custom"] = {"assignment": wish.get("assignment", "1")}
        claims[SPEC + "lti-ags/claim/endpoint"] = {"lineitem": site + "/items/1?type_id=7"}
    claims.update(wish.get("claims", {}))
    algorithm = wish.get("alg", "RS256")
    key = {"none": None, "HS256": "guess"}.get(algorithm, key_named(wish.get("signer", state["key"])))
    return jwt.encode(claims, key, algorithm, {"kid": wish.get("kid", state["key"])})


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        self.body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        address = urlsplit(self.path)
        self.fields = dict(parse_qsl(address.query) + parse_qsl(self.body))
        self.link = None
        try:
            with lock:
                require(self.headers.get("User-Agent"), 403, "no User-Agent")
                status, answer = 200, getattr(self, "on_" + address.path.split("/")[1], dict)()
                text = answer if isinstance(answer, str) else json.dumps(answer)
        except Refusal as refusal:
            status, text = refusal.args
        if status is None:
            return
        self.send_response(status)
        self.send_header("Content-Type", "application/json" if text.startswith("{") else "text/html")
        if self.link:
            self.send_header("Link", self.link)
        self.end_headers()
        self.wfile.write(text.encode())

    do_POST = do_GET

    def require_token(self, scope):
        require(state["tokens"].get(self.headers.get("Authorization")) == scope, 401, "no such token")

    def on_control(self):
        state.update(json.loads(self.body))
        return state

    def on_configuration(self):
        require(self.headers.get("Authorization") == "Bearer once", 401, "no registration token")
        paths = {"authorization": "/auth", "token": "/token", "registration": "/register"}
        endpoints = {name + "_endpoint": site + path for name, path in paths.items()}
        return {"issuer": site, "jwks_uri": site + "/keys", **endpoints, **state.get("configuration", {})}

    def on_register(self):
        require(self.headers.get("Authorization") == "Bearer once", 401, "no registration token")
        state["tool"] = json.loads(self.body)
        require(set(state["tool"]["scope"].split()) <= {SCORE, ROSTER}, 400, "a scope is unknown")
        return {"client_id": "client", TOOL: {"deployment_id": "deployment"}}

    def on_keys(self):
        public = json.loads(jwt.algorithms.RSAAlgorithm.to_jwk(key_named(state["key"]).public_key()))
        return {"keys": [{**public, "kid": state["key"]}]}

    def on_course(self):
        tool, hint = state["tool"], self.fields["hint"]
        target = tool[TOOL]["messages"][0] if json.loads(hint).get("select") else tool[TOOL]
        query = {"iss": site, "login_hint": "hint", "lti_message_hint": hint}
        address = (
            tool["initiate_login_uri"]
            + "?"
            + urlencode({**query, "target_link_uri": target["target_link_uri"]})
        )
        return f'<iframe src="{html.escape(address)}" width="900" height="700"></iframe>'

    def on_auth(self):
        asked = self.fields
        fixed = {
            "scope": "openid",
            "response_type": "id_token",
            "response_mode": "form_post",
            "prompt": "none",
        }
        require(
            {**fixed, "client_id": "client", "login_hint": "hint"}.items() <= asked.items(),
            400,
            "bad request",
        )
        require(asked["redirect_uri"] in state["tool"]["redirect_uris"], 400, "unknown redirect_uri")
        token = launch_token(json.loads(asked["lti_message_hint"]), asked["nonce"])
        return f"""<form method="post" action="{asked["redirect_uri"]}">
            <input name="id_token" value="{token}"><input name="state" value="{html.escape(asked["state"])}">
            </form><script>document.forms[0].submit()</script>"""

    def on_return(self):
        claims = from_tool(self.fields["JWT"], site)
        require(claims[SPEC + "lti-dl/claim/data"] == "echo" and claims["nonce"], 400, "not our request")
        require(claims[LTI + "message_type"] == "LtiDeepLinkingResponse", 400, "another message")
        state["item"] = claims[SPEC + "lti-dl/claim/content_items"][0]
        return "<p>The LMS has the link.</p>"

    def on_token(self):
        claims = from_tool(self.fields["client_assertion"], site + "/token")
        require(
            claims["sub"] == "client" and claims["jti"] and time.time() - claims["iat"] < 300,
            400,
            "bad claims",
        )
        require(self.fields["scope"] in (SCORE, ROSTER), 400, "a scope is not granted")
        token = str(uuid.uuid4())
        state["tokens"]["Bearer " + token] = self.fields["scope"]
        return {"access_token": token, "expires_in": 3600}

    def on_members(self):
        self.require_token(ROSTER)
        require("membershipcontainer+json" in self.headers["Accept"], 406, "another type")
        start = int(self.fields.get("from", 0))
        if start + 50 < len(state["members"]):
            following = state.get("next", f"{site}/members?from={start + 50}")
            self.link = f'<{site}/members>; rel="first",<{following}>; rel="next"'
        return {"members": state["members"][start : start + 50]}

    def on_items(self):
        require(self.path == "/items/1/scores?type_id=7", 404, "no such line item")
        require(self.headers["Content-Type"] == "application/vnd.ims.lis.v1.score+json", 415, "another type")
        self.require_token(SCORE)
        state["requests"] += 1
        if state["refusal"]:
            raise Refusal(*state["refusal"])
        turn, rest = divmod(state["requests"], state["fail_every"]) if state["fail_every"] else (0, 1)
        failure = None if rest else ("error", "throttle", "silence")[turn % 3]
        require(failure != "error", 500, "it broke")
        require(failure != "throttle", 403, "403 Forbidden (Rate Limit Exceeded)")
        score = json.loads(self.body)
        second = int(datetime.fromisoformat(score["timestamp"]).timestamp())
        is_newer = second > state["scores"].get(score["userId"], {}).get("second", 0)
        state["stale"] += not is_newer
        require(is_newer, 409, "the score is not newer")
        is_final = score["gradingProgress"] == "FullyGraded"
        given = f"{score['scoreGiven']:g}/{score['scoreMaximum']:g}" if is_final else None
        state["scores"][score["userId"]] = {"given": given, "second": second}
        require(failure != "silence", None, "")  # it is stored, and the answer is lost
        return {}


server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
# Another site than the judge's, to a browser.
site = f"http://localhost:{server.server_port}"
print(site, "is open", flush=True)
server.serve_forever()
