"""A small stand-in for Discord's API and gateway on 127.0.0.1, written from its documentation.

`faults` lists each documented limit that the bot has broken. A route's rate limit is not documented but sent in
headers, so ours is shorter than the real ones, to keep the tests quick.
"""

import asyncio
import itertools
import json
import time
from collections import defaultdict
from dataclasses import dataclass, field
from threading import Condition, Thread

from aiohttp import WSMsgType, web
from discord_dealer import limits

TOKEN = "MTAwMDAwMDAwMDAwMDAwMDAx.Gfake0.this-token-opens-nothing-but-the-fake"
BOT, OWNER, SERVER = 100000000000000001, 100000000000000002, 100000000000000003
DISCORD_EPOCH = 1_420_070_400
BUCKET, BUCKET_SECONDS = 5, 0.2
PATIENCE_SECONDS = 20


def user_json(number, username):
    return {"id": str(number), "username": username, "discriminator": "0", "avatar": None}


def reply(body, status=200, headers=None):
    """discord.py reads a body as JSON only if its type has no charset."""
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers, content_type="application/json")


def error(status, code, message):
    return reply({"code": code, "message": message}, status)


@dataclass
class Interaction:
    """`response` is the type of its acknowledgement, and `private` has the ephemeral messages that it has got."""

    payload: dict
    at: float = field(default_factory=time.monotonic)
    acknowledged_at: float = 0
    response: int = 0
    data: dict | None = None
    is_thinking: bool = False
    private: list = field(default_factory=list)

    @property
    def text(self):
        return "\n".join(message["content"] for message in self.private)


class Discord:
    """`messages` are the public ones as they are now, by id. `history` has every version of each, and
    `published_at` the time of each version.
    """

    def __init__(self):
        self.faults, self.commands, self.history, self.published_at = [], {}, [], []
        self.messages, self.interactions = {}, {}
        self.forbidden, self.deleted_channels = set(), set()
        self.is_down, self.loses_answers, self.token, self.socket = False, False, TOKEN, None
        self.age_of_new_messages, self.is_silent = 0, False
        self.changed = Condition()
        self._counter, self._sequence = itertools.count(1), itertools.count(1)
        self._requests, self._buckets, self._sockets = [], defaultdict(lambda: [0.0, 0]), set()
        self._loop = asyncio.new_event_loop()
        self._thread = Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._run(self._start())

    def close(self):
        self.cut_off()
        self._run(self._runner.cleanup())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def until(self, condition):
        """Waits for the condition to give something, and gives that."""
        with self.changed:
            for _ in range(PATIENCE_SECONDS * 50):
                assert not self.faults
                if found := condition():
                    return found
                self.changed.wait(0.02)
        raise AssertionError(
            f"It did not happen. The latest messages: {[each['content'] for each in self.history[-2:]]}"
        )

    def new_id(self, age=0):
        return int((time.time() - age - DISCORD_EPOCH) * 1000) << 22 | next(self._counter) % 4096

    def in_channel(self, channel):
        return [message for message in [*self.messages.values()] if message["channel_id"] == str(channel)]

    def send(self, payload):
        socket = self.until(lambda: self.socket)
        interaction = self.interactions[payload["token"]] = Interaction(payload)
        self._run(self._dispatch(socket, "INTERACTION_CREATE", payload))
        return interaction

    def cut_off(self, code=4000):
        """Answers nothing until `is_down` is cleared."""
        self.is_down, self.socket = True, None
        for socket in [*self._sockets]:
            self._run(socket.close(code=code))

    def _run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result(PATIENCE_SECONDS)

    async def _start(self):
        app = web.Application(middlewares=[self._guard])
        message, hook = "/api/channels/{channel}/messages", "/api/webhooks/{application}/{token}"
        app.router.add_get("/gateway", self._gateway)
        app.router.add_get("/api/users/@me", self._me)
        app.router.add_get("/api/oauth2/applications/@me", self._application)
        app.router.add_put("/api/applications/{application}/commands", self._set_commands)
        app.router.add_post(message, self._post)
        app.router.add_route("*", message + "/{message}", self._change)
        app.router.add_post("/api/interactions/{id}/{token}/callback", self._acknowledge)
        app.router.add_post(hook, self._follow_up)
        app.router.add_route("*", hook + "/messages/@original", self._follow_up)
        self._runner = web.AppRunner(app, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.port = self._runner.addresses[0][1]

    @web.middleware
    async def _guard(self, request, handler):
        if self.is_down:
            return error(503, 0, "Service Unavailable")
        if request.match_info.http_exception:
            self.faults.append(f"no such route: {request.method} {request.path}")
        while self.is_silent and not self.is_down:
            await asyncio.sleep(0.01)
        if request.path == "/gateway":
            return await handler(request)
        try:
            await request.read()
        except ConnectionResetError:
            return error(400, 0, "The bot has hung up.")
        with self.changed:
            self.changed.notify_all()
        return await (handler(request) if "token" in request.match_info else self._as_bot(request, handler))

    async def _as_bot(self, request, handler):
        now, channel = time.monotonic(), int(request.match_info.get("channel", 0))
        self._requests = [at for at in self._requests if at > now - 1] + [now]
        if len(self._requests) > limits.REQUESTS_A_SECOND:
            self.faults.append("over the global rate limit")
        if request.headers.get("Authorization") != f"Bot {self.token}":
            return error(401, 0, "401: Unauthorized")
        if channel in self.deleted_channels:
            return error(404, 10003, "Unknown Channel")
        if channel in self.forbidden:
            return error(403, 50013, "Missing Permissions")
        if not channel:
            return await handler(request)
        bucket = self._buckets[request.method, channel]
        bucket[:] = (now + BUCKET_SECONDS, 1) if now >= bucket[0] else (bucket[0], bucket[1] + 1)
        if bucket[1] > BUCKET:
            self.faults.append(f"over the rate limit of {request.method} {request.path}")
        response = await handler(request)
        rate = {"Limit": BUCKET, "Remaining": BUCKET - bucket[1], "Reset-After": bucket[0] - now}
        response.headers.update({f"X-RateLimit-{name}": str(value) for name, value in rate.items()})
        response.headers["X-RateLimit-Bucket"] = request.method
        return response

    async def _gateway(self, request):
        socket = web.WebSocketResponse(timeout=0.1)
        await socket.prepare(request)
        self._sockets.add(socket)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41_250}})
        async for frame in socket:
            sent = frame.json() if frame.type == WSMsgType.TEXT else {"op": None}
            if sent["op"] == 1:
                await socket.send_json({"op": 11})
            elif sent["op"] in (2, 6):
                await self._greet(socket, sent)
        self._sockets.discard(socket)
        if self.socket is socket:
            self.socket = None
        return socket

    async def _greet(self, socket, sent):
        if sent["d"].get("intents", 0) & limits.PRIVILEGED_INTENTS:
            self.faults.append("a privileged intent was asked for")
        if sent["d"]["token"] != self.token:
            await socket.close(code=4004)
            return
        ready = {
            "user": user_json(BOT, "Barkeep"),
            "guilds": [],
            "session_id": "session",
            "resume_gateway_url": f"ws://127.0.0.1:{self.port}/gateway",
        }
        await self._dispatch(socket, *(("READY", ready) if sent["op"] == 2 else ("RESUMED", {})))
        self.socket = socket

    async def _dispatch(self, socket, event, data):
        await socket.send_json({"op": 0, "t": event, "s": next(self._sequence), "d": data})

    async def _me(self, _):
        return reply(user_json(BOT, "Barkeep"))

    async def _application(self, _):
        about = {"id": str(BOT), "name": "Barkeep", "description": "", "icon": None, "verify_key": ""}
        return reply({**about, "bot_public": True, "bot_require_code_grant": False, "owner": user_json(OWNER, "gwen")})

    async def _set_commands(self, request):
        commands = await request.json()
        self.faults += limits.of_commands(commands)
        self.commands = {each["name"]: each for each in commands}
        return reply([{**each, "id": str(self.new_id()), "application_id": str(BOT)} for each in commands])

    def _message(self, channel, body):
        empty = {"attachments": [], "embeds": [], "mentions": [], "mention_roles": [], "components": []}
        flags = {"edited_timestamp": None, "pinned": False, "mention_everyone": False, "tts": False, "type": 0}
        ids = {
            "id": str(self.new_id(self.age_of_new_messages)),
            "channel_id": str(channel),
            "author": user_json(BOT, "Barkeep"),
        }
        return {**empty, **flags, **ids, **body}

    def _publish(self, message):
        self.messages[message["id"]] = message
        self.published_at.append(time.monotonic())
        self.history.append(message)
        return reply(message)

    async def _post(self, request):
        body = await request.json()
        self.faults += limits.of_message(body)
        for message in self.messages.values():
            if body.get("enforce_nonce") and message.get("nonce") == body["nonce"]:
                return reply(message)
        response = self._publish(self._message(request.match_info["channel"], body))
        return error(503, 0, "Service Unavailable") if self.loses_answers else response

    async def _change(self, request):
        if not (message := self.messages.get(request.match_info["message"])):
            return error(404, 10008, "Unknown Message")
        if request.method == "DELETE":
            del self.messages[message["id"]]
            return web.Response(status=204)
        body = await request.json()
        self.faults += limits.of_message(body)
        return self._publish({**message, **body})

    async def _acknowledge(self, request):
        body, interaction = await request.json(), self.interactions[request.match_info["token"]]
        kind, data = body["type"], body.get("data") or {}
        allowed = {2: (4, 5, 9), 3: (4, 5, 6, 9), 4: (8,), 5: (4, 5, 6)}[interaction.payload["type"]]
        if interaction.response or kind not in allowed:
            self.faults.append(f"a response of type {kind} does not fit {interaction}")
        interaction.acknowledged_at = time.monotonic()
        if interaction.acknowledged_at - interaction.at > limits.ACKNOWLEDGE_SECONDS:
            self.faults.append(f"acknowledged too late: {interaction}")
        if kind in (4, 5) and not data.get("flags", 0) & limits.EPHEMERAL:
            self.faults.append(f"an answer for one user is public: {body}")
        if check := {4: limits.of_message, 8: limits.of_choices, 9: limits.of_modal}.get(kind):
            self.faults += check(data)
        if kind == 4:
            interaction.private.append(self._message(interaction.payload["channel"]["id"], data))
        interaction.data, interaction.is_thinking, interaction.response = data, kind == 5, kind
        return reply({"interaction": {"id": interaction.payload["id"], "type": interaction.payload["type"]}})

    async def _follow_up(self, request):
        interaction = self.interactions[request.match_info["token"]]
        if not interaction.response or time.monotonic() - interaction.at > limits.TOKEN_SECONDS:
            self.faults.append(f"a follow-up that is too early or too late: {interaction}")
        # After a deferred update, the original is the public message that was clicked.
        if request.method != "POST" and interaction.response != 5:
            self.faults.append(f"{request.method} of a message that is not the user's own: {interaction}")
        if request.method == "POST" and interaction.is_thinking:
            self.faults.append(f"a follow-up in place of an edit of the deferred answer is deprecated: {interaction}")
        if request.method == "DELETE":
            interaction.is_thinking = False
            return web.Response(status=204)
        body = await request.json()
        self.faults += limits.of_message(body)
        if request.method == "POST" and not body.get("flags", 0) & limits.EPHEMERAL:
            self.faults.append(f"an answer for one user is public: {body}")
        interaction.private.append(self._message(interaction.payload["channel"]["id"], body))
        interaction.is_thinking = False
        return reply(interaction.private[-1])
