"""Run the benchmarks named on the command line, or all of them, and print Markdown tables."""

import asyncio
import sys
from importlib import import_module

from benchmarks import browser, interfaces, load, memory, notebook, votes
from benchmarks.timing import report

ENGINE = ["data", "optimization", "classification", "clustering", "estimation", "dimensionality", "predict"]
PARTS = [*ENGINE, "changes", "upload", "smoothness", "start", "classroom", "votes", "interfaces", "notebook"]
PARTS += memory.PARTS

parts = sys.argv[1:] or PARTS
if unknown := set(parts) - set(PARTS):
    sys.exit(f"No benchmark is called {', '.join(unknown)}. Choose from {', '.join(PARTS)}.")
if topics := [topic for topic in ENGINE if topic in parts]:
    report(row for topic in topics for row in import_module(f"benchmarks.{topic}").comparisons())
if set(parts) & {"changes", "upload", "smoothness", "start"}:
    browser.main(parts)
if "classroom" in parts:
    asyncio.run(load.classroom())
if "votes" in parts:
    votes.main()
if set(parts) & set(memory.PARTS):
    asyncio.run(memory.main(parts))
if "interfaces" in parts:
    interfaces.main()
if "notebook" in parts:
    notebook.main()
