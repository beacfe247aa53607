"""A service that loads no plotting library, and a command that proves a sandbox with it."""

import errno
import json
import os
import sys

from regression_kit.classroom.sandbox import proof
from regression_kit.classroom.sandbox.children import Sandbox

MODULE = "tests.regression_kit.classroom.light"


class Service:
    attempt = staticmethod(proof.attempt)

    def restrict(self, readable):
        pass

    def warm(self, names):
        pass

    def run(self, code):
        namespace = {}
        try:
            exec(code, namespace)
        except BaseException as error:
            return {"error": type(error).__name__}
        return {"value": namespace.get("value")}


def lose_landlock():
    """From here on, the kernel answers as one that was built without Landlock."""
    import pyseccomp

    rules = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
    rules.add_rule(pyseccomp.ERRNO(errno.ENOSYS), "landlock_create_ruleset")
    rules.load()


def main(*options):
    if "no-landlock" in options:
        lose_landlock()
    if "mark" in options:
        from helpers import cli

        sys.exit(cli.main(list(options[options.index("mark") :])))
    with proof.planted_secret(), Sandbox(MODULE, {}) as sandbox:
        sandbox.wait()
        found = {"method": sandbox.method, "breaches": proof.breaches(sandbox)}
        with sandbox.child() as child:
            print(json.dumps(found | {"user": os.getuid(), "pid": child.process.pid}), flush=True)
            if "hang" in options:
                child.ask("run", code="import time; time.sleep(600)")


if __name__ == "__main__":
    main(*sys.argv[1:])
