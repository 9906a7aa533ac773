"""A private sshd on loopback, and the command that logs in to it."""

import contextlib
import getpass
import os
import shutil
import socket
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

SSHD = shutil.which("sshd") or "/usr/sbin/sshd"
LOOPBACK = "127.0.0.1"


def make_key(path: Path) -> None:
    subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", str(path)], check=True)


@contextlib.contextmanager
def serving(folder: Path, extra: str = "") -> Iterator[int]:
    """Yields its port. It lets in this account alone, with the keys in `user.pub`."""
    make_key(folder / "host")
    make_key(folder / "user")
    with socket.create_server((LOOPBACK, 0)) as spare:
        port: int = spare.getsockname()[1]
    (folder / "known").write_text("server " + (folder / "host.pub").read_text())
    (folder / "config").write_text(
        f"ListenAddress {LOOPBACK}:{port}\nHostKey {folder}/host\nPidFile {folder}/pid\n"
        f"StrictModes no\nAuthorizedKeysFile {folder}/user.pub\nAllowUsers {getpass.getuser()}\n"
        "MaxStartups 200\nAuthenticationMethods publickey\nPermitUserRC no\n"
        f"SetEnv HOME={folder} LANG=C.UTF-8\n{extra}"
    )
    if os.geteuid() == 0:
        os.makedirs("/run/sshd", exist_ok=True)
    with subprocess.Popen([SSHD, "-DE", str(folder / "log"), "-f", str(folder / "config")]) as sshd:
        try:
            while not (folder / "pid").exists():
                if sshd.poll() is not None:
                    raise ChildProcessError("sshd does not start")
                time.sleep(0.01)
            yield port
        finally:
            sshd.terminate()


def client_command(folder: Path, port: int, key: Path) -> list[str]:
    settings = [f"IdentityFile={key}", f"UserKnownHostsFile={folder}/known", "HostKeyAlias=server"]
    settings += ["BatchMode=yes", "IdentitiesOnly=yes", "IdentityAgent=none"]
    ssh = shutil.which("ssh") or "ssh"  # the terminal's environment has no PATH
    return [ssh, "-F", "none", "-qt", "-p", str(port), *(f"-o{s}" for s in settings), LOOPBACK]
