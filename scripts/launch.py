"""Set up what is missing, then run Sandtable or its checks. Needs only Python 3.11 and its standard library.

python scripts/launch.py run [SERVER ARGS]
python scripts/launch.py test [PYTEST ARGS]
"""

import hashlib
import importlib.util
import os
import shlex
import shutil
import signal
import subprocess
import sys
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if sys.platform == "win32" else "bin")
PYTHON = BIN / ("python.exe" if sys.platform == "win32" else "python")
PYTHON_VERSION = f"{sys.version_info.major}.{sys.version_info.minor}"
IS_ROOT = sys.platform != "win32" and os.geteuid() == 0

RUN_PINS = "requirements.txt"
TEST_PINS = "requirements-dev.txt"
WHOLE_SUITE = ("--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile")
CHECKS = (("ruff", "check", "."), ("ruff", "format", "--check", "."), ("mypy",), ("lint-imports",))

BROWSER_VARIABLE = "SANDTABLE_TEST_BROWSER"
BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
LAUNCH_BROWSER = "from playwright.sync_api import sync_playwright as p; p().start().chromium.launch().close()"
PACKAGE_MANAGERS = {
    "apt-get": "apt-get install -y --no-install-recommends",
    "dnf": "dnf install -y",
    "zypper": "zypper --non-interactive install",
    "pacman": "pacman -S --needed --noconfirm",
    "apk": "apk add",
}


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def succeeds(*command: str | Path, quietly: bool = False) -> bool:
    """Run one step of the set-up. Standard output is left to the server and the checks."""
    output = subprocess.DEVNULL if quietly else sys.stderr
    env = os.environ | {"DEBIAN_FRONTEND": "noninteractive", "PIP_DISABLE_PIP_VERSION_CHECK": "1"}
    return subprocess.call(command, cwd=ROOT, env=env, stdin=subprocess.DEVNULL, stdout=output, stderr=output) == 0


def install_system_package(package: str, need: str) -> None:
    """Root installs it; anyone else is told how."""
    manager = next(filter(shutil.which, PACKAGE_MANAGERS), None)
    if manager is None:
        sys.exit(f"{need}. Install it, then try again.")
    command = [*PACKAGE_MANAGERS[manager].split(), package]
    if IS_ROOT:
        say(f"Installing {package}...")
        if manager == "apt-get":
            # A fresh machine has no package lists. One unreachable source fails this step, but need not fail the next.
            succeeds("apt-get", "update", "-qq")
        if succeeds(*command):
            return
    sys.exit(f"{need}. Install it with: {'' if IS_ROOT else 'sudo '}{shlex.join(command)}")


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """Two first starts must not build the same environment at once."""
    with Path(__file__).open() as this_file:
        if sys.platform != "win32":
            import fcntl

            fcntl.flock(this_file, fcntl.LOCK_EX)
        yield


def stamp(name: str) -> Path:
    return VENV / f"{name}.stamp"


def is_stamped(name: str, digest: str) -> bool:
    return stamp(name).exists() and stamp(name).read_text() == digest


def digest_of(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def pins_digest(pins: str) -> str:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    return digest_of((ROOT / pins).read_bytes(), project["version"], project["scripts"])


def create_environment() -> None:
    # An environment works only at the path, and with the Python, that it was made for.
    identity = digest_of(ROOT, PYTHON_VERSION)
    if PYTHON.exists() and is_stamped("environment", identity):
        return
    if importlib.util.find_spec("ensurepip") is None:
        install_system_package(f"python{PYTHON_VERSION}-venv", "Sandtable needs Python's venv module")
    if not succeeds(sys.executable, "-m", "venv", "--clear", VENV):
        sys.exit(f"Could not create {VENV}. Run this as a user who can write there.")
    stamp("environment").write_text(identity)


def set_up(*pin_files: str) -> None:
    """Install the pins and the project, unless they are there. A stamp is written only after a complete install."""
    with one_at_a_time():
        create_environment()
        missing = {pins: digest for pins in pin_files if not is_stamped(pins, digest := pins_digest(pins))}
        if not missing:
            return
        say(f"Installing Sandtable's libraries into {VENV} (about a minute, and only when they change)...")
        for pins in missing:
            stamp(pins).unlink(missing_ok=True)
        requirements = [f"--requirement={pins}" for pins in missing]
        if not succeeds(PYTHON, "-m", "pip", "install", "--quiet", *requirements, "--editable", "."):
            sys.exit("The libraries could not be installed. Put right what pip reports above, then try again.")
        for pins, digest in missing.items():
            stamp(pins).write_text(digest)


def browser_on_path() -> str | None:
    # Ubuntu's chromium-browser can be a mere stub that asks for a snap.
    found = filter(None, map(shutil.which, BROWSERS))
    return next((path for path in found if succeeds(path, "--version", quietly=True)), None)


def provide_playwrights_browser() -> bool:
    def launches() -> bool:
        return succeeds(PYTHON, "-c", LAUNCH_BROWSER, quietly=True)

    if launches():
        return True
    say("Fetching Playwright's Chromium...")
    if not succeeds(BIN / "playwright", "install", "chromium", quietly=True):
        say("Playwright could not fetch it.")
        return False
    return launches() or (IS_ROOT and succeeds(BIN / "playwright", "install-deps", "chromium") and launches())


def provide_browser() -> str | None:
    """The path of a browser for the tests, or None for Playwright's own."""
    if path := os.environ.get(BROWSER_VARIABLE) or browser_on_path():
        return path
    if provide_playwrights_browser():
        return None
    install_system_package("chromium", "The tests need Chromium or Chrome")
    return browser_on_path() or sys.exit(f"Chromium does not start. Set {BROWSER_VARIABLE} to a browser that does.")


def run(arguments: list[str]) -> NoReturn:
    set_up(RUN_PINS)
    command = [str(BIN / "sandtable"), "serve", *arguments]
    if sys.platform == "win32":
        # Windows has no exec. Ctrl+C reaches the server too, so wait for it to finish.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


def test(arguments: list[str]) -> NoReturn:
    set_up(RUN_PINS, TEST_PINS)
    if browser := provide_browser():
        os.environ[BROWSER_VARIABLE] = browser
    # The tests start dozens of servers, and each would compile the whole source again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    failed = []
    for check in (*CHECKS, ("pytest", *(arguments or WHOLE_SUITE))):
        say(f"\n$ {shlex.join(check)}")
        if subprocess.call([BIN / check[0], *check[1:]], cwd=ROOT):
            failed.append(shlex.join(check))
    sys.exit(f"\nFailed: {'; '.join(failed)}" if failed else 0)


if __name__ == "__main__":
    try:
        match sys.argv[1:]:
            case ["run", *arguments]:
                run(arguments)
            case ["test", *arguments]:
                test(arguments)
            case _:
                sys.exit(__doc__)
    except PermissionError as error:
        sys.exit(f"Cannot use {error.filename}. Run this as the user who owns it.")
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
