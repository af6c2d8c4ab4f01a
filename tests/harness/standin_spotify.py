"""A paused MPRIS player under Spotify's name, which has no next track and refuses every press."""

import asyncio
from typing import Any

from dbus_next import Message, MessageType, Variant  # type: ignore[import-not-found,unused-ignore]
from dbus_next.aio import MessageBus  # type: ignore[import-not-found,unused-ignore]

PROPERTIES = {
    "Identity": Variant("s", "Spotify"),
    "PlaybackStatus": Variant("s", "Paused"),
    "Metadata": Variant("a{sv}", {"xesam:title": Variant("s", "Song"), "xesam:artist": Variant("as", ["A", "B"])}),
    "CanPlay": Variant("b", True),
    "CanGoNext": Variant("b", False),
}


def answer(call: Any) -> Any:
    if call.message_type != MessageType.METHOD_CALL:
        return None
    if call.member == "GetAll":
        return Message.new_method_return(call, "a{sv}", [PROPERTIES])
    return Message.new_error(call, "org.mpris.Error", "Premium only")


async def main() -> None:
    bus = await MessageBus().connect()
    bus.add_message_handler(answer)
    await bus.request_name("org.mpris.MediaPlayer2.spotify")
    await bus.wait_for_disconnect()


if __name__ == "__main__":
    asyncio.run(main())
