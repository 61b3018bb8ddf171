"""The `mlscope` command."""

import argparse
import io
import json
import os
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NoReturn

from ..engine.errors import InputError
from .serving.memory import lasting_imports
from .serving.stopping import stop_at_once
from .threads import use_one_blas_thread
from .views.links import READ


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(message)


def _parser() -> _Parser:
    parser = _Parser(prog="mlscope", description="Watch machine learning happen. With no command, start the dashboard.")
    parser.add_argument("--port", type=int, default=8501, help="the first port to try (default 8501)")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument("--classroom", action="store_true", help="serve the local network, behind a join code")
    parser.add_argument("--public-url", metavar="URL", help="the address at which a reverse proxy serves it")
    commands = parser.add_subparsers(dest="command")
    commands.add_parser("list", help="list the views and their settings").add_argument("--json", action="store_true")
    inspect = commands.add_parser("inspect", help="show how a table or image is read, as JSON")
    inspect.add_argument("file", type=Path)
    inspect.add_argument("pairs", nargs="*", metavar="read.key=value")
    run = commands.add_parser("run", help="print a view's results as JSON")
    run.add_argument("view")
    run.add_argument("pairs", nargs="*", metavar="key=value")
    run.add_argument("--data", type=Path, help="your own table or image")
    run.add_argument("--apply", type=Path, help="new rows for the trained model; --out x.csv gets its answers")
    run.add_argument("--out", type=Path, help="also write a file: .html, .json, .py, .ipynb, or another download")
    run.add_argument("--download", metavar="NAME", help="which download --out gets, such as report or scores")
    export = commands.add_parser("export", help="write a static site: by default the course and every view")
    export.add_argument("playlist", type=Path, nargs="?", help="a playlist, or a lesson written in Markdown")
    export.add_argument("--out", type=Path, required=True, metavar="FOLDER")
    for command in (run, export):
        command.add_argument("--identifiers", action="store_true", help="let pages hold columns such as names")
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # Windows would give a pipe its code page, which has no η
    try:
        options, rest = _parser().parse_known_args(arguments)
        pairs = _pairs([*getattr(options, "pairs", ()), *rest])
        if pairs and options.command not in ("run", "inspect"):
            raise InputError(f"unrecognized arguments: {' '.join(rest)}")
        if options.command == "list":
            _list(options.json)
        elif options.command == "inspect":
            _inspect(options.file, pairs)
        elif options.command == "run":
            _run(options, pairs)
        elif options.command == "export":
            use_one_blas_thread()
            from .site.command import export

            export(options.playlist, options.out, options.identifiers)
        else:
            stop_at_once()
            use_one_blas_thread()
            with lasting_imports():
                from .server import serve

            serve(
                options.port, browser=not options.no_browser, classroom=options.classroom, public_url=options.public_url
            )
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (InputError, OSError) as error:
        said = " ".join([str(error), *getattr(error, "__notes__", ())])
        print("mlscope:", " ".join(said.splitlines()), file=sys.stderr)
        return 2
    return 0


def _pairs(words: Sequence[str]) -> dict[str, str]:
    for word in words:
        if "=" not in word or word.startswith("-"):
            raise InputError(f"{word!r} is neither an option nor key=value.")
    return {key: value for key, _, value in (word.partition("=") for word in words)}


def _print(value: Any) -> None:
    from .scene.files import plain

    print(json.dumps(plain(value), allow_nan=False))


def _list(as_json: bool) -> None:
    from .views.catalogue import find_view, view_names
    from .views.spelling import spell

    listing = []
    for name in view_names():
        view = find_view(name)
        settings = {key: setting.describe() for key, setting in view.settings.declared.items()}
        listing.append({"view": name, "summary": view.summary, "settings": settings})
    if as_json:
        return _print(listing)
    for entry in listing:
        print(f"\n{entry['view']}: {entry['summary']}")
        for key, about in entry["settings"].items():
            allowed = (
                f"{spell(about['min'])} to {spell(about['max'])}"
                if "min" in about
                else ", ".join(about.get("choices", ()))
            )
            print(f"  {key}={spell(about['default'])}  {about['help']}" + (f" [{allowed}]" if allowed else ""))


def _inspect(path: Path, pairs: Mapping[str, str]) -> None:
    from ..engine.data.files import open_file

    if stray := [key for key in pairs if not key.startswith(READ)]:
        raise InputError(f"inspect takes only reader overrides, such as read.separator=';', not {stray[0]!r}.")
    _print(open_file(path, **{key.removeprefix(READ): text for key, text in pairs.items()}).describe())


def _run(options: argparse.Namespace, pairs: Mapping[str, str]) -> None:
    from .notebook.view_run import ViewRun
    from .views.catalogue import find_view

    out, new_rows = options.out, options.apply
    if options.download and not out:
        raise InputError("--download needs --out, to say where it goes.")
    if out and new_rows and out.exists() and out.samefile(new_rows):
        raise InputError(f"Saving would overwrite the file of new rows, {out}.")
    run = ViewRun(options.view, find_view(options.view).given(pairs, options.data))
    answers = out if new_rows and out and out.suffix.lower() == ".csv" and not options.download else None
    applied = {"applied": run.apply_file(new_rows, answers)} if new_rows else {}
    if out and not answers:
        run.save(out, options.download, identifiers=options.identifiers)
    _print(run.results | applied)
