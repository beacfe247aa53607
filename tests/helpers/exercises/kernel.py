"""A real kernel, driven as a front end drives it."""

import re
import sys
from dataclasses import dataclass

from jupyter_client.kernelspec import KernelSpec
from jupyter_client.manager import KernelManager

from tests.shell import ROOT

INTERRUPT = "print('interrupt me', flush=True); __import__('time').sleep(60)"
# A new kernel takes seconds, so between tests the kit's hooks and memory are taken out of this one.
FRESH = """
def fresh(shell):
    import sys
    if "helpers.exercises" not in sys.modules:
        return
    from helpers.exercises import feedback, hints
    from regression_kit import exercises, language
    from regression_kit.checking import limits
    from regression_kit.notebook import answers, session
    old = shell.ast_transformers.pop()
    shell.input_transformers_cleanup.pop(0)
    shell.events.unregister("pre_run_cell", old._before_cell)
    shell.events.unregister("post_run_cell", old._after_cell)
    shell.display_formatter.ipython_display_formatter.type_printers.clear()
    session._desk_of.cache_clear()
    exercises.catalogue.cache_clear()
    hints._hints_given.clear()
    feedback._retired.clear()
    language.set_language("en")
    limits.SECONDS = answers.UNCHECKED_SECONDS = 60
    __import__("os").environ.pop("REGRESSION_KIT_STRICT", None)
    shell.reset(new_session=False)
    session.desk()

fresh(get_ipython())
"""


@dataclass
class Output:
    ok: bool  # whether Run All would go on
    text: str
    html: str
    pictures: int

    @property
    def stand_ins(self):
        return self._named("stand-in for ([^.]*)")

    @property
    def unchecked(self):
        return self._named("version of your ([^.]*) that has not passed")

    @property
    def is_plain(self):
        return self.ok and "⚠" not in self.text

    def _named(self, pattern):
        return set(re.findall(r"`(\w+)`", "".join(re.findall(pattern, self.text))))


class Kernel:
    def __init__(self, folder):
        self.manager = KernelManager(transport="ipc", ip=str(folder / "kernel"))
        command = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
        self.manager._kernel_spec = KernelSpec(
            argv=[*command, "--HistoryManager.hist_file=:memory:"]
        )
        self.manager.start_kernel(cwd=ROOT)
        self.client = self.manager.client()
        self.client.start_channels()
        self.client.wait_for_ready(120)

    def close(self):
        self.client.stop_channels()
        self.manager.shutdown_kernel(now=True)

    def refresh(self):
        self.client.execute(FRESH, silent=True, reply=True, timeout=120)
        assert self(
            "import numpy as np\nfrom helpers import check, hint, progress, solution, with_stand_in"
        ).ok

    def __call__(self, *sources, id=None):
        """Run cells, and return the last one's output. `id` is what JupyterLab calls a cell."""
        return [self._run(source, id) for source in sources][-1]

    def _run(self, source, id):
        content = {"code": source, "silent": False, "allow_stdin": True, "stop_on_error": False}
        request = self.client.session.msg(
            "execute_request", content, metadata={"cellId": id} if id else {}
        )
        self.client.shell_channel.send(request)
        output = Output(True, "", "", 0)
        while True:
            message = self.client.get_iopub_msg(timeout=120)
            kind, body = message["msg_type"], message["content"]
            if message["parent_header"].get("msg_id") != request["header"]["msg_id"]:
                continue
            if body.get("execution_state") == "idle":
                break
            if kind == "stream":
                output.text += body["text"]
                if "interrupt me" in body["text"]:
                    self.manager.interrupt_kernel()
            elif kind == "error":
                output.ok = False
                output.text += f"{body['ename']}: {body['evalue']}\n"
            elif kind in ("display_data", "execute_result"):
                output.text += body["data"].get("text/plain", "") + "\n"
                output.html += body["data"].get("text/html", "")
                output.pictures += "image/png" in body["data"]
        reply = self.client._recv_reply(request["header"]["msg_id"], timeout=120)["content"]
        assert not reply.get("payload"), "The kernel was asked to exit."
        assert "Error in callback" not in output.text and "AST transformer" not in output.text
        output.ok &= reply["status"] == "ok"
        return output
