"""Write the repository's GitHub address into the set-up cells and the "Open in Colab" badges.

python -m tools.address https://github.com/OWNER/REPOSITORY
"""

import re
import sys
from pathlib import Path

from tools.editions import ROOT, badge
from tools.notebooks import build

GITHUB = re.compile(
    r"(?:(?:https?://)?(?:www\.)?github\.com/|git@github\.com:)"
    r"([A-Za-z0-9-]+/[A-Za-z0-9._-]+?)(?:\.git)?/?"
)


def set_address(root: Path, given: str) -> str:
    """Rewrite pyproject.toml, the README and both editions. Return the address as written."""
    if not (match := GITHUB.fullmatch(given.strip())):
        raise ValueError(f"{given!r} is not of the form https://github.com/OWNER/REPOSITORY.")
    address = f"https://github.com/{match[1]}"
    _replace(root / "pyproject.toml", r'(?m)^repository = ".*"$', f'repository = "{address}"')
    for notebook in (root / "notebooks").glob("[0-9]*.ipynb"):
        path = f"notebooks/student/{notebook.name}"
        link = f"[student]({path})"
        _replace(
            root / "README.md", rf"{re.escape(link)}[^|\n]*", f"{link} {badge(address, path)} "
        )
    build(root, run=False)
    return address


def _replace(path: Path, pattern: str, text: str) -> None:
    changed = re.sub(pattern, text, path.read_text(encoding="utf-8"))
    path.write_text(changed, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    try:
        print(f"The notebooks now point to {set_address(ROOT, ' '.join(sys.argv[1:]))}.")
    except ValueError as error:
        sys.exit(str(error))
