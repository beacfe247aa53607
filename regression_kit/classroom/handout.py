"""The `handout` command: the lessons without their answers, and a zip of the kit to run them."""

import io
import os
import re
import zipfile
from pathlib import Path

from nbformat import NotebookNode

from regression_kit.authoring import editions
from regression_kit.language import tr, tr_count
from regression_kit.paths import LESSONS, PACKAGE, bundled, edition
from regression_kit.writing import write_together

ZIP = "regression-kit.zip"
NOT_FOR_STUDENTS = re.compile(
    r"^regression_kit/(bundled|classroom|authoring)/|^helpers/cli\.py|(^|/)(\.|__pycache__)"
    r"|\.(ipynb|pot?)$"
)
CHECKED = re.compile(r"^check\((\w+)", re.M)
DECLARED = re.compile(r"^declare\(", re.M)
NAMED_FILE = re.compile(r"""(?<=["'(])[^"'()\n]{1,200}\.\w+(?=["')])""")
IMPORTED = re.compile(r"^(?:from|import) (\w+)", re.M)


def own_lessons(given: str | None) -> Path | None:
    """Return the folder that the teacher named, or else the one they are in if it has lessons."""
    if given:
        return Path(given).expanduser()
    here = Path.cwd()
    return next((place for place in (here, here / "notebooks") if _are_lessons(place)), None)


def _are_lessons(folder: Path) -> bool:
    contents = (path.read_bytes() for path in folder.glob(LESSONS))
    return any(mark.encode() in content for content in contents for mark in editions.SET_UPS)


def hand_out(home: Path, folder: Path, language: str | None = None) -> None:
    """Write into the folder what a class needs for the worked lessons in `home`.

    If `language` is given, they are that edition of them.
    """
    lessons = edition(home, language) if _are_lessons(edition(home, language)) else home
    paths = sorted(lessons.glob(LESSONS))
    if not paths:
        message = tr("{folder} holds no lessons. Name their folder with --from.", folder=lessons)
        raise ValueError(message)
    books = {path.name: _without_answers(path) for path in paths}
    if language and language not in map(editions.language_of, books.values()):
        message = tr(
            "The lessons in {folder} are in another language. Leave out --lang, or name another "
            "folder with --from.",
            folder=lessons,
        )
        raise ValueError(message)
    extras = {
        name: place / name
        for place in (home, lessons)
        for book in books.values()
        for name in sorted(_files_used(book, place))
    }
    files: dict[Path, str | bytes] = {folder / ZIP: kit_zip()}
    files |= {folder / name: editions.as_text(book) for name, book in books.items()}
    files |= {folder / name: path.read_bytes() for name, path in extras.items()}
    earlier, others = _earlier_lessons(folder, list(files)), _edited_elsewhere(lessons, language)
    write_together(files)
    for path in earlier - files.keys():
        path.unlink()

    print(
        tr_count(
            "{folder} now holds {count} lesson from {source}, and {zip}. Hand both out.",
            "{folder} now holds {count} lessons from {source}, and {zip}. Hand them all out.",
            len(books),
            folder=folder,
            source=lessons,
            zip=ZIP,
        )
    )
    if extras:
        print(tr("These files go too, since a lesson uses them: {names}.", names=", ".join(extras)))
    for other in others:
        print(
            tr("The lessons in {other} differ. To hand out those, add --from {other}.", other=other)
        )
    print(
        tr(
            "No worked notebook or model answer is included, and `solution` is off. "
            "The zip still holds the stand-ins, as code that a student could find and read."
        )
    )


def kit_zip() -> bytes:
    """Return a zip of the two packages and the data, which is the same each time."""
    homes = {
        "helpers": PACKAGE.with_name("helpers"),
        PACKAGE.name: PACKAGE,
        "data": bundled("data"),
    }
    members = {"LICENSE": bundled("LICENSE")}
    for top, home in homes.items():
        members |= {f"{top}/{path.relative_to(home).as_posix()}": path for path in home.rglob("*")}
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, path in sorted(members.items()):
            if path.is_file() and not NOT_FOR_STUDENTS.search(name):
                entry = zipfile.ZipInfo(f"regression-kit/{name}")
                entry.external_attr = 0o644 << 16
                archive.writestr(entry, path.read_bytes(), zipfile.ZIP_DEFLATED)
    return file.getvalue()


def _without_answers(path: Path) -> NotebookNode:
    # It gets no address, since the repository holds the answers.
    book = editions.student_edition(editions.read(path), "", str(path))
    code = [cell.source for cell in book.cells if cell.cell_type == "code"]
    if any(DECLARED.search(source) for source in code):
        message = tr(
            "{path} declares an exercise in a cell, where students would see its answer. Move that "
            "cell's text to my_exercises.py beside it, and put `import my_exercises` in its place.",
            path=path,
        )
        raise ValueError(message)
    for name in CHECKED.findall("\n".join(code)):
        if any(re.search(rf"(?m)^def {name}\(", c) and editions.BLANK not in c for c in code):
            raise ValueError(
                tr(
                    "{path} would give away the answer to `{name}`. Put the answer between the "
                    "lines `# BEGIN SOLUTION` and `# END SOLUTION`. To supply the function on "
                    "purpose, delete its check.",
                    path=path,
                    name=name,
                )
            )
    return book


def _files_used(book: NotebookNode, lessons: Path) -> set[str]:
    """Return the teacher's own data, pictures and modules that the student edition names."""
    text = "\n".join(cell.source for cell in book.cells)
    names = {*NAMED_FILE.findall(text), *(f"{module}.py" for module in IMPORTED.findall(text))}
    inside = [name for name in names if not Path(name).anchor and ".." not in Path(name).parts]
    return {n for n in inside if not n.endswith((".ipynb", ".zip")) and os.path.isfile(lessons / n)}


def _earlier_lessons(folder: Path, files: list[Path]) -> set[Path]:
    """Return an earlier hand-out's lessons. Refuse a folder with answers or work in it."""
    notebooks = set(folder.glob("*.ipynb"))
    if (folder / ZIP).exists():
        in_the_way = [p for p in notebooks if not editions.is_as_generated(editions.read(p))]
    else:
        in_the_way = [path for path in (*notebooks, *files) if path.exists()]
    if in_the_way:
        raise ValueError(
            tr(
                "{path} is not an untouched file of an earlier hand-out, so nothing was written. "
                "Move it, or choose a new folder.",
                path=min(in_the_way),
            )
        )
    return notebooks


def _edited_elsewhere(lessons: Path, language: str | None) -> list[Path]:
    """Return the other folders in which a teacher may have made their changes."""
    students = map(editions.read, lessons.glob(f"student/{LESSONS}"))
    others = [] if all(map(editions.is_as_generated, students)) else [lessons / "student"]
    work = edition(Path("work"), language)  # where `make lab` keeps its copies
    if (copies := _texts(work)) and copies != _texts(lessons):
        others.append(work)
    return others


def _texts(folder: Path) -> set[str]:
    return {editions.fingerprint(editions.read(path)) for path in folder.glob(LESSONS)}
