"""Real servers on loopback, for the service's tests and its benchmark."""

import glob
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import uuid
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import psycopg

# Seconds. It only guards against hanging: no test passes or fails by how soon something happens.
PATIENCE = 180


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def eventually(condition, seconds=PATIENCE):
    give_up = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < give_up, "it did not happen in time"
        time.sleep(0.05)
    return result


def children_of(pid):
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    return [int(child) for path in lists for child in path.read_text().split()]


def steady_server(database, *options, after=""):
    """A `Server` with the clocks of `server_clocks.py`, in a process that first runs `after`."""
    program = f"""
import sys
sys.path.insert(0, {str(Path(__file__).parent)!r})
from server_clocks import steady_the_server
steady_the_server()
{after}
from doublecross.cli.main import main
main()
"""
    patient = "--database-timeout", str(PATIENCE)
    return Server(database, *patient, *options, command=("-c", program, "serve"))


def postgres_programs():
    found = glob.glob("/usr/lib/postgresql/*/bin/initdb") or [shutil.which("initdb")]
    return found[-1] and os.path.dirname(found[-1])


class Postgres:
    def __enter__(self):
        self.folder, self.port = tempfile.mkdtemp(), free_port()
        # PostgreSQL refuses to run as root.
        self.user = "postgres" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.folder, self.user)
        self._run("initdb", "--auth=trust", "--username=test", "--encoding=UTF8", "--no-sync")
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def _run(self, program, *arguments):
        command = [f"{postgres_programs()}/{program}", "-D", f"{self.folder}/data", *arguments]
        subprocess.run(
            command, user=self.user, cwd=self.folder, check=True, stdout=subprocess.DEVNULL
        )

    def start(self):
        options = f"-F -p {self.port} -h 127.0.0.1 -k {self.folder}"
        self._run(
            "pg_ctl", "-w", f"-t{PATIENCE}", "-l", f"{self.folder}/log", "-o", options, "start"
        )

    def stop(self):
        self._run("pg_ctl", "-w", f"-t{PATIENCE}", "-m", "immediate", "stop")

    @contextmanager
    def frozen(self):
        """Its sockets stay open, and nothing answers on them."""
        pids = [int(Path(self.folder, "data/postmaster.pid").read_text().split()[0])]
        os.kill(pids[0], signal.SIGSTOP)
        try:
            pids += children_of(pids[0])
            for pid in pids:
                os.kill(pid, signal.SIGSTOP)
            yield
        finally:
            for pid in reversed(pids):
                os.kill(pid, signal.SIGCONT)

    def url(self, name):
        return f"postgresql://test@127.0.0.1:{self.port}/{name}"

    def execute(self, statement):
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            return connection.execute(statement).rowcount

    def new_database(self, options=""):
        name = f"games_{uuid.uuid4().hex}"
        self.execute(f"CREATE DATABASE {name} {options}")
        return self.url(name)


class Server:
    """`doublecross serve` as a process. It starts at once; entering waits until it answers."""

    def __init__(self, database, *options, command=("-m", "doublecross", "serve")):
        self.database, self.port = database, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.command = [
            sys.executable,
            *command,
            "--port",
            str(self.port),
            "--database",
            database,
            *options,
        ]
        self.log = tempfile.TemporaryFile()  # noqa: SIM115
        self.http = httpx.Client(base_url=self.url, timeout=PATIENCE, trust_env=False)
        self.start()

    def start(self):
        self.process = subprocess.Popen(self.command, stdout=self.log, stderr=self.log)

    def output(self):
        return os.pread(self.log.fileno(), 10**6, 0).decode()

    def is_up(self):
        assert self.process.poll() is None, self.output()
        with suppress(httpx.TransportError):
            return self.http.get("/api/health").is_success

    def kill_workers(self):
        for pid in children_of(self.process.pid):
            if b"spawn_main" in Path(f"/proc/{pid}/cmdline").read_bytes():
                os.kill(pid, signal.SIGKILL)

    def kill_and_restart(self):
        self.process.kill()
        self.process.wait()
        self.start()
        eventually(self.is_up)

    def __enter__(self):
        try:
            eventually(self.is_up)
        except BaseException:
            self.process.kill()
            raise
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait(PATIENCE)
        output = self.output()
        self.log.close()
        self.http.close()
        assert "Traceback" not in output, output
