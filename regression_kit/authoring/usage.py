"""The language of the command line, argparse's own words included."""

import argparse

from regression_kit.language import LANGUAGES, later, set_language, tr

ARGPARSE_SAYS = (
    later("usage: "),
    later("positional arguments"),
    later("options"),
    later("show this help message and exit"),
    later("%(prog)s: error: %(message)s\n"),
    later("the following arguments are required: %s"),
    later("unrecognized arguments: %s"),
    later("argument %(argument_name)s: %(message)s"),
    later("expected one argument"),
    later("invalid %(type)s value: %(value)r"),
    later("invalid choice: %(value)r (choose from %(choices)s)"),
)


def follow_lang(arguments: list[str] | None) -> str | None:
    """Set and return the language that `--lang` names, before any help or error is written."""
    parser = argparse.ArgumentParser(prog="regression-kit", add_help=False)
    parser.add_argument("--lang", choices=LANGUAGES)
    if language := parser.parse_known_args(arguments)[0].lang:
        set_language(language)
        vars(argparse)["_"] = tr  # in place of gettext, which would follow the system's language
    return language
