"""Starts PostgreSQL and Airflow's services in scratch folders, and stops them.

Every server listens on loopback alone and asks for a password that lasts for one run. No process
outlives the `running` block: this process adopts its orphans, so it can find them all by id.
"""

import base64
import ctypes
import json
import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psutil

from airpact_adapters.airflow import machine
from airpact_adapters.scenario import USER

LOOPBACK = "127.0.0.1"
PATIENCE_SECONDS = 600  # for any one thing that is waited for
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
_PR_SET_CHILD_SUBREAPER = 36


class DeploymentError(Exception):
    """The deployment doesn't work, so the run proves nothing."""


class Servers:
    """The processes of one deployment. Each writes NAME.log in the folder `logs`."""

    def __init__(self, home: Path, logs: Path) -> None:
        self.dags_folder = home / "dags"
        self.password = secrets.token_hex(16)
        self._home = home
        self._logs = logs
        self._database_port, self._api_port = _free_ports(2)
        self.api_url = f"http://{LOOPBACK}:{self._api_port}"
        self._processes: dict[str, subprocess.Popen[bytes]] = {}

    def wait_until(self, what: str, holds: Callable[[], object]) -> None:
        """Raises DeploymentError if a server ends first, or it takes too long."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not holds():
            for name, process in self._processes.items():
                if process.poll() is not None:
                    raise DeploymentError(f"{name} has ended: see {self._logs / name}.log")
            if time.monotonic() > deadline:
                raise DeploymentError(f"gave up waiting for {what}: see the logs in {self._logs}")
            time.sleep(0.2)

    def check_loopback(self) -> None:
        """Raises DeploymentError if any process of the deployment listens elsewhere."""
        ours = {process.pid for process in psutil.Process().children(recursive=True)}
        for bound in psutil.net_connections():
            if bound.pid in ours and not bound.raddr and bound.laddr.ip != LOOPBACK:
                raise DeploymentError(f"process {bound.pid} listens on {bound.laddr}")

    def _start(self, name: str, command: list[str], user: str | None = None) -> None:
        # The kernel stops a server if this process is killed, and so can't do it.
        prefix = ["setpriv", "--pdeathsig=TERM"]
        if user:
            prefix += [f"--reuid={user}", f"--regid={user}", "--clear-groups"]
        with open(self._logs / f"{name}.log", "wb") as log:
            self._processes[name] = subprocess.Popen(
                prefix + command,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                cwd="/",
                start_new_session=True,
            )

    def _run(self, name: str, command: list[str], user: str | None = None) -> None:
        self._start(name, command, user)
        if self._processes.pop(name).wait() != 0:
            raise DeploymentError(f"{name} failed: see {self._logs / name}.log")

    def start_database(self, folder: Path) -> None:
        programs = _postgresql_programs()
        user = "postgres" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root
        data, password = folder / "data", folder / "password"
        password.write_text(self.password)
        if user:
            shutil.chown(folder, user)
            shutil.chown(password, user)
        create = [f"--pgdata={data}", f"--username={USER}", f"--pwfile={password}"]
        create += ["--auth=scram-sha-256", "--no-sync"]
        self._run("initdb", [f"{programs}/initdb", *create], user)
        serve = [f"--listen_addresses={LOOPBACK}", f"--port={self._database_port}"]
        serve += ["--unix_socket_directories=", "--fsync=off"]
        self._start("postgres", [f"{programs}/postgres", "-D", str(data), *serve], user)
        ask = [f"{programs}/pg_isready", "-q", "-h", LOOPBACK, "-p", str(self._database_port)]
        self.wait_until("PostgreSQL", lambda: subprocess.run(ask).returncode == 0)

    def start_airflow(self) -> None:
        self.dags_folder.mkdir()
        (self._home / "passwords.json").write_text(json.dumps({USER: self.password}))
        for section, settings in self._configuration().items():
            for key, value in settings.items():
                os.environ[f"AIRFLOW__{section}__{key}".upper()] = str(value)
        airflow = [sys.executable, "-m", "airflow"]
        # The workers are forks of the scheduler, so this spares each task the DAG file's imports.
        preload = "import airflow.__main__, deployment.dags; airflow.__main__.main()"
        preloaded = [sys.executable, "-c", preload]
        self._run("migrate", [*airflow, "db", "migrate"])
        self._start("api-server", [*airflow, "api-server"])
        self._start("dag-processor", [*preloaded, "dag-processor"])
        self._start("scheduler", [*preloaded, "scheduler", "--skip-serve-logs"])

    def _configuration(self) -> dict[str, dict[str, object]]:
        """Airflow's settings beyond those of `machine.pin`.

        Most make it look for work more often, or wait longer on a busy machine.
        """
        database = f"{USER}:{self.password}@{LOOPBACK}:{self._database_port}/postgres"
        a_day = 24 * 60 * 60
        return {
            "api": {
                "host": LOOPBACK,
                "port": self._api_port,
                "workers": 2,
                "secret_key": secrets.token_hex(),
            },
            "api_auth": {"jwt_secret": secrets.token_hex(64)},
            "core": {
                "dags_folder": self.dags_folder,
                "dagbag_import_timeout": PATIENCE_SECONDS,
                "execution_api_server_url": f"{self.api_url}/execution/",
                "executor": "LocalExecutor",
                "fernet_key": base64.urlsafe_b64encode(secrets.token_bytes(32)).decode(),
                "num_dag_runs_to_retain_rendered_fields": 0,  # which means all
                "parallelism": 6,
                "simple_auth_manager_passwords_file": self._home / "passwords.json",
                "simple_auth_manager_users": f"{USER}:admin",
            },
            "dag_processor": {
                "bundle_refresh_check_interval": 0,
                "dag_file_processor_timeout": PATIENCE_SECONDS,
                "min_file_process_interval": a_day,  # so that each file is parsed once
                "refresh_interval": 1,
                "stale_dag_threshold": a_day,
            },
            "database": {"sql_alchemy_conn": f"postgresql+psycopg2://{database}"},
            "logging": {"base_log_folder": self._logs / "tasks", "logging_level": "WARNING"},
            "scheduler": {
                "enable_health_check": False,
                "scheduler_health_check_threshold": PATIENCE_SECONDS,
                "scheduler_idle_sleep_time": 0.3,
            },
            "workers": {"execution_api_timeout": PATIENCE_SECONDS},
        }

    def stop(self) -> None:
        """Stops Airflow before its database, and then kills whatever either left."""
        for name, process in reversed(self._processes.items()):
            # To PostgreSQL, SIGTERM means to wait for every client, and this process is one.
            process.send_signal(signal.SIGINT if name == "postgres" else signal.SIGTERM)
            with suppress(subprocess.TimeoutExpired):
                process.wait(timeout=10)
        while left := psutil.Process().children(recursive=True):
            for process in left:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
            psutil.wait_procs(left, timeout=1)


@contextmanager
def running(logs: Path) -> Iterator[Servers]:
    """A deployment for the length of the block. It makes this process's environment Airflow's."""
    ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    with ExitStack() as stack:
        home, database = (
            Path(stack.enter_context(tempfile.TemporaryDirectory(prefix=f"airpact-{name}-")))
            for name in ("airflow", "postgres")
        )
        python_path = os.environ["PYTHONPATH"]
        machine.pin(home)
        os.environ.update(
            PYTHONPATH=python_path,
            PYTHONHASHSEED="1",
            TMPDIR=str(home),
            DO_NOT_TRACK="1",
            SCARF_ANALYTICS="false",
        )
        servers = Servers(home, logs)
        try:
            servers.start_database(database)
            servers.start_airflow()
            yield servers
        finally:
            # A second interruption waits until everything is stopped and removed.
            signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
            servers.stop()
            stack.close()
            signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)


def _postgresql_programs() -> Path:
    """Debian keeps them out of PATH, in a folder for each major version."""
    found = [initdb.parent for initdb in Path("/usr/lib/postgresql").glob("*/bin/initdb")]
    if not found:
        raise DeploymentError("PostgreSQL isn't installed: run ci/setup deployment")
    return max(found, key=lambda folder: float(folder.parent.name))


def _free_ports(count: int) -> list[int]:
    with ExitStack() as stack:
        held = [stack.enter_context(socket.create_server((LOOPBACK, 0))) for _ in range(count)]
        return [each.getsockname()[1] for each in held]
