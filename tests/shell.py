"""Running cells in a fresh IPython with no kernel, in a process forked from a warm one.

The warm process has imported the libraries and nothing of the kit, so each run finds the kit
through its own set-up cell. A run costs about a quarter of what a kernel and its pictures do.
"""

import io
import multiprocessing
import os
import sys
import traceback
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
LIBRARIES = (
    "IPython",
    "ipywidgets",
    "matplotlib.pyplot",
    "matplotlib_inline.backend_inline",
    "pandas",
    "pytest",
    "scipy.optimize",
    "scipy.stats",
    "sklearn.kernel_ridge",
    "sklearn.linear_model",
    "sklearn.model_selection",
    "sklearn.svm",
)
multiprocessing.set_forkserver_preload(list(LIBRARIES))


def run_cells(sources, folder, *, branches=(), draw=False, until=None, **variables):
    """Return a (text, error) pair for each source, then a list of such pairs for each branch.

    Each branch carries on from where the sources ended, and none sees another. With `draw`, every
    figure is laid out, which shows bad labels. With `until`, a list of what each cell is expected
    to print, the run stops after the first that prints something else.
    """
    job = (sources, str(folder), branches, draw, until, os.environ | variables)
    return _in_child("forkserver", _run, *job)


def _in_child(method, function, *arguments):
    context = multiprocessing.get_context(method)
    receiver, sender = context.Pipe(duplex=False)
    child = context.Process(target=_reply, args=(sender, function, arguments))
    child.start()
    sender.close()
    try:
        assert receiver.poll(600), "The notebook never finished."
        return receiver.recv()
    finally:
        child.kill()
        child.join()


def _reply(sender, function, arguments):
    sender.send(function(*arguments))


def _run(sources, folder, branches, draw, until, variables):
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(variables)
    sys.path[:] = [*(place for place in sys.path if place and Path(place) != ROOT), ""]
    shell, results = _shell(draw), []
    for position, source in enumerate(sources):
        results.append(_cell(shell, source))
        if until and until[position] not in (None, results[-1][0]):
            break

    def carry_on(branch):
        return [_cell(shell, source) for source in branch]

    return results, [_in_child("fork", carry_on, branch) for branch in branches]


def _shell(draw):
    from IPython.core.displayhook import DisplayHook
    from IPython.core.interactiveshell import InteractiveShell
    from matplotlib.backend_bases import FigureCanvasBase
    from matplotlib.figure import Figure
    from traitlets.config import Config

    class Unprompted(DisplayHook):
        def write_output_prompt(self):
            pass

        def write_format_data(self, data, metadata=None):
            print(data.get("text/plain", ""))

    class Shell(InteractiveShell):
        def enable_gui(self, gui=None):
            pass

        def _showtraceback(self, *_):
            pass

    config = Config(HistoryManager={"enabled": False})
    shell = Shell.instance(config=config, displayhook_class=Unprompted)
    shell.run_line_magic("matplotlib", "inline")
    shell.display_formatter.formatters["image/png"].enabled = False
    FigureCanvasBase.draw_idle = lambda _: None  # else pyplot renders what nobody sees
    if draw:

        def laid_out(figure, printer, _cycle):
            figure.draw_without_rendering()
            printer.text(repr(figure))

        shell.display_formatter.formatters["text/plain"].for_type(Figure, laid_out)
    return shell


def _cell(shell, source):
    """Return what the cell showed as text, and its error or warnings."""
    sys.stdout, sys.stderr = shown, warned = io.StringIO(), io.StringIO()
    result = shell.run_cell(source, store_history=True)
    error = result.error_before_exec or result.error_in_exec
    problem = "".join(traceback.format_exception(error)) if error else ""
    return shown.getvalue(), problem + warned.getvalue()
