"""Write the repository's GitHub address into the set-up cells and the "Open in Colab" badges.

python -m tools.address https://github.com/OWNER/REPOSITORY
"""

import re
import sys
from pathlib import Path

from regression_kit.authoring.editions import BADGE, badge
from regression_kit.writing import write_together
from tools import ROOT
from tools.notebooks import build, explained

GITHUB = re.compile(
    r"(?:(?:https?://)?(?:www\.)?github\.com/|git@github\.com:)"
    r"([A-Za-z0-9-]+/[A-Za-z0-9._-]+?)(?:\.git)?/?"
)
SETTING = re.compile(r'^repository = ".*"$', re.M)
STUDENT_LINK = re.compile(
    rf"(\[[^]\n]+]\((notebooks/(?:\w+/)?student/[^)\s]+\.ipynb)\))(?: {BADGE.pattern})?"
)


def set_address(root: Path, given: str) -> str:
    """Rewrite pyproject.toml, the READMEs and both editions. Return the address as written."""
    if not (match := GITHUB.fullmatch(given.strip())):
        raise ValueError(f"{given!r} is not of the form https://github.com/OWNER/REPOSITORY.")
    address = f"https://github.com/{match[1]}"
    project = root / "pyproject.toml"
    files = {project: SETTING.sub(f'repository = "{address}"', project.read_text("utf-8"))}
    for readme in root.glob("README*.md"):
        text = readme.read_text("utf-8")
        files[readme] = STUDENT_LINK.sub(lambda m: f"{m[1]} {badge(address, m[2])}", text)
    write_together(files)
    build(root, run=False)
    return address


if __name__ == "__main__":
    try:
        print(f"The notebooks now point to {set_address(ROOT, ' '.join(sys.argv[1:]))}.")
    except (OSError, ValueError) as error:
        sys.exit(explained(error))
