"""The files around an attempt. All but the stand-in for bash are removed before the next one."""

import json
import os
import shlex
import shutil
from pathlib import Path

from airpact_adapters.protocol import JsonObject

_RESULT_FILES = ("RETURN_VALUE", "PUSHES", "EXTRA_LINKS", "RESCHEDULE")


class Workspace:
    """The scratch folders of one agent, and the files through which an attempt reports."""

    def __init__(self, scratch: Path) -> None:
        self._scratch = scratch
        self._attempt = scratch / "attempt"
        self._command_file = self._attempt / "command"
        self.events_file = self._attempt / "events"
        self.home = scratch / "home"  # also the working folder, and TMPDIR
        self.stream_files = (self._attempt / "stdout", self._attempt / "stderr")
        self.server_log = scratch / "forkserver.log"
        for folder in (self._attempt, self.home, scratch / "bin"):
            folder.mkdir()
        self._write_stand_in(scratch / "bin" / "bash")

    def _write_stand_in(self, bash: Path) -> None:
        """Writes a `bash` that only saves the argument after -c, wherever other options stand."""
        bash.write_text(
            "#!/bin/sh\n"
            "while [ $# -gt 1 ]; do case $1 in -*c) shift; break ;; esac; shift; done\n"
            f'printf %s "$1" >{shlex.quote(str(self._command_file))}\n'
        )
        bash.chmod(0o700)

    def environment(self) -> dict[str, str]:
        return {
            "PATH": os.pathsep.join([str(self._scratch / "bin"), *os.get_exec_path()]),
            "HOME": str(self.home),
            "TMPDIR": str(self.home),
            "AIRFLOW_HOME": os.environ.get("AIRFLOW_HOME", str(self._scratch / "airflow")),
        }

    def result_files(self) -> dict[str, str]:
        return {f"LEOFLOW_{name}_PATH": f"{self._attempt}/{name.lower()}" for name in _RESULT_FILES}

    def reset(self) -> None:
        for entry in [*os.scandir(self._attempt), *os.scandir(self.home)]:
            if entry.is_dir(follow_symlinks=False):
                shutil.rmtree(entry)
            else:
                os.unlink(entry)

    def observed(self) -> tuple[JsonObject | None, list[JsonObject]]:
        """What the task received, if it was reached, and the callbacks that ran."""
        events = [json.loads(line) for line in (_read(self.events_file) or "").splitlines()]
        if (command := _read(self._command_file)) is not None:
            events.append({"fields": {"bash_command": command}})
        fields = next((event["fields"] for event in events if "fields" in event), None)
        return fields, [event for event in events if "callback" in event]

    def streams(self) -> tuple[str, str]:
        output, errors = self.stream_files
        return _read(output) or "", _read(errors) or ""


def _read(file: Path) -> str | None:
    try:
        return file.read_bytes().decode(errors="backslashreplace")
    except FileNotFoundError:
        return None
