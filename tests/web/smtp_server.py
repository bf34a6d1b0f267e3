"""Runs aiosmtpd on loopback, and prints each mail as Python's own parser reads it.

usage: smtp_server.py PORT
"""

import asyncio
import json
import socket
import sys
from email import message_from_bytes, policy

from aiosmtpd.smtp import SMTP, AuthResult


class Printer:
    async def handle_RCPT(self, server, session, envelope, address, options):
        if address.startswith("unknown@"):
            return "550 no such mailbox"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        mail = message_from_bytes(envelope.content, policy=policy.strict)
        read = {"to": envelope.rcpt_tos, "subject": mail["subject"], "text": mail.get_content()}
        print("mail", json.dumps(read), flush=True)
        return "250 OK"


def check(server, session, envelope, mechanism, given):
    return AuthResult(success=given == (b"sender", b"p@ss word"), handled=False)


async def main():
    listener = socket.create_server(("127.0.0.1", int(sys.argv[1])))
    server = await asyncio.get_running_loop().create_server(
        lambda: SMTP(
            Printer(), hostname="localhost", authenticator=check, auth_required=True, auth_require_tls=False
        ),
        sock=listener,
    )
    print("port", listener.getsockname()[1], "is open", flush=True)
    await server.serve_forever()


asyncio.run(main())
