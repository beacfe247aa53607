"""The `regression-kit` command."""

import argparse
import sys
from pathlib import Path

from regression_kit.authoring.usage import follow_lang
from regression_kit.classroom import command as mark
from regression_kit.language import LANGUAGES, tr
from regression_kit.paths import bundled, edition

STUDENTS_IMPORT = ("helpers.exercises", "helpers.plots", "helpers.supplied", "helpers.textbook")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="regression-kit")
    commands = parser.add_subparsers(dest="command", required=True)

    def command(name: str, does: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=does, description=does)

    add = command("start", tr("Copy the lessons, overwriting nothing, and open JupyterLab."))
    add.add_argument("folder", metavar="DIR", nargs="?", help=tr("default: work, or work/ja"))
    add.add_argument("--lang", choices=LANGUAGES, help=tr("the language of the lessons"))
    add.add_argument("--no-open", action="store_true", help=tr("only copy"))
    add = command("handout", tr("Write the lessons without their answers, and a zip of the kit."))
    add.add_argument("folder", metavar="DIR", help=tr("the folder to give to a class"))
    add.add_argument("--lang", choices=LANGUAGES, help=tr("the language of the lessons"))
    default = tr("the folder of your lessons; by default this one if it has any, or the kit's")
    add.add_argument("--from", dest="lessons", metavar="LESSONS", help=default)
    mark.add_arguments(command("mark", tr("Mark the notebooks that a class has handed in.")))
    return parser


def main(arguments: list[str] | None = None) -> int:
    language = follow_lang(arguments)
    parser = _parser()
    options = parser.parse_args(arguments)
    if options.command == "mark":
        return mark.run(options, preload=STUDENTS_IMPORT)
    folder = Path(options.folder or edition(Path("work"), language)).expanduser()
    lessons = bundled("notebooks")
    # These two bring nbformat, which is slow to import and which marking does not need.
    from regression_kit.authoring.start import start
    from regression_kit.classroom.handout import hand_out, own_lessons

    try:
        if options.command == "start":
            return start(edition(lessons, language), folder, open_lab=not options.no_open)
        hand_out(own_lessons(options.lessons) or lessons, folder, language)
    except OSError as error:
        advice = tr("Make room on the disk, or choose another folder.")
        parser.exit(1, f"{error.filename or folder}: {error.strerror}. {advice}\n")
    except ValueError as error:
        parser.exit(1, f"{error}\n")
    return 0


if __name__ == "__main__":
    sys.exit(main())
