"""The files that a line uploads, and those that the bot sends back."""

import re
from itertools import count
from pathlib import Path

from bot.playtest.installs import UPLOAD_LIMIT
from bot.playtest.lines.syntax import BadLine


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._saved: dict[Path, bytes] = {}

    def upload(self, name: str) -> tuple[str, bytes]:
        try:
            path = self.path / Path(name).expanduser()
            with path.open("rb") as file:
                data = file.read(UPLOAD_LIMIT + 1)
        except (OSError, ValueError, RuntimeError) as error:
            raise BadLine(f"Cannot read {name}: {getattr(error, 'strerror', error)}.") from error
        if len(data) > UPLOAD_LIMIT:
            raise BadLine(f"{name} is over Discord's limit of 10 MB.")
        return path.name, data

    def save(self, name: str, data: bytes) -> str:
        """Save under a plain name. Only a file that this table wrote, unedited, is replaced."""
        plain = Path(re.sub(r"[^\w.-]+", "_", name)[-60:].strip("._-") or "file")
        numbered = (f"{plain.stem}-{number}{plain.suffix}" for number in count(2))
        path = self.path / plain
        while not self._is_free(path, data):
            path = self.path / next(numbered)
        path.write_bytes(data)
        self._saved[path] = data
        return path.name

    def _is_free(self, path: Path, data: bytes) -> bool:
        if path.is_symlink() or path.is_dir():
            return False
        return not path.exists() or path.read_bytes() in (data, self._saved.get(path))
