"""Fitting files to a server's limit on uploads."""

import gzip
import shutil
from collections.abc import Mapping

from bot.base.spool import Content, Spool, open_content

MOST_FILES = 10  # in a message
BLOCK = 1 << 16


def pack(files: Mapping[str, Content], limit: int) -> list[dict[str, Content]]:
    """The files of each message. One over the limit is gzipped, and then split if it must be."""
    messages: list[dict[str, Content]] = [{}]
    for name, content in files.items():
        for part_name, part in _fitted(name, content, limit).items():
            last = messages[-1]
            if len(last) == MOST_FILES or sum(map(len, last.values())) + len(part) > limit:
                messages.append({})
            messages[-1][part_name] = part
    return messages


def _fitted(name: str, content: Content, limit: int) -> dict[str, Content]:
    if len(content) <= limit:
        return {name: content}
    packed = Spool()
    with (
        open_content(content) as source,
        packed.path.open("wb") as file,
        gzip.GzipFile(name, "wb", fileobj=file) as target,
    ):
        shutil.copyfileobj(source, target)
    if len(packed) <= limit:
        return {f"{name}.gz": packed}
    parts = [Spool() for _ in range(0, len(packed), limit)]
    with open_content(packed) as source:
        for part in parts:
            while block := source.read(min(BLOCK, limit - len(part))):
                part.append(block)
    return {f"{name}.gz.{number:03}": part for number, part in enumerate(parts, 1)}
