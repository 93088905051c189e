"""Build an environment and run the tests: python3 tests/run.py [--lint] [pytest's arguments]

With micromamba, mamba or conda the environment has R. Without them, the tests that need no R are run.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SPECIFICATION = ROOT / "r_reference" / "environment.yml"


def run(*command, env=None):
    print("+", *command, flush=True)
    if code := subprocess.run([str(part) for part in command], cwd=ROOT, env=env, check=False).returncode:
        sys.exit(code)


def build():
    """The environment's folder, made anew whenever what it is made from has changed."""
    manager = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
    if not manager and os.environ.get("CI"):
        sys.exit("CI must test against R, but there is no micromamba, mamba or conda to install it with.")
    folder = ROOT / (".env-r" if manager else ".env-python")
    recipe, stamp = SPECIFICATION.read_bytes() + (ROOT / "pyproject.toml").read_bytes(), folder / "recipe"
    if not (stamp.exists() and stamp.read_bytes() == recipe):
        shutil.rmtree(folder, ignore_errors=True)
        if manager:
            run(manager, "env", "create", "--quiet", "--yes", "--prefix", folder, "--file", SPECIFICATION)
        else:
            run(sys.executable, "-m", "venv", folder)
        run(python_of(folder), "-m", "pip", "install", "--quiet", "--editable", ".[dev]")
        stamp.write_bytes(recipe)
    return folder, bool(manager)


def python_of(folder):
    return next(path for name in ("bin/python", "Scripts/python.exe", "python.exe") if (path := folder / name).exists())


def main():
    folder, has_r = build()
    python = python_of(folder)
    programs = (python.parent, folder / "Scripts", folder / "Library" / "bin")  # the last two are conda's on Windows
    env = os.environ | {"PATH": os.pathsep.join([*map(str, programs), os.environ["PATH"]])}
    if has_r:
        env["R_HOME"] = str(folder / "lib" / "R")
    arguments = [argument for argument in sys.argv[1:] if argument != "--lint"]
    if "--lint" in sys.argv:
        run(python, "-m", "ruff", "check", ".")
        run(python, "-m", "ruff", "format", "--check", ".")
        run(python, "-m", "mypy")
        run(shutil.which("lint-imports", path=env["PATH"]), env=env)
    with tempfile.TemporaryDirectory() as scratch:
        record = Path(scratch, "tests.xml")
        run(python, "-m", "pytest", f"--junitxml={record}", *arguments, env=env)
        # R's quit() would end the test process early, with status 0.
        if not record.exists():
            sys.exit("The test run did not finish.")
    if not has_r:
        print("No micromamba, mamba or conda was found, so R was not installed: only the tests that need no R ran.")


if __name__ == "__main__":
    main()
