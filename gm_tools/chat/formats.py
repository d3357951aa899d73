"""Reads chat text into messages."""

from gm_tools.chat.messages import Message


def read_line(line: str) -> Message | None:
    speaker, colon, text = line.strip().partition(": ")
    return Message(speaker, text.strip()) if colon else None


def read_chat(text: str) -> list[Message]:
    return [read_line(line) or Message("", line) for line in text.splitlines() if line.strip()]
