"""`check` and the language server, on 1,000 rules.

The rule base is the layered one of the engine's suite, and four variations of it: conclusions of yes or no at random,
so that rules conflict; certainty factors; numeric inputs with ranges; and numeric inputs with cloud terms. A decision
table of 1,023 rows, which lacks one, makes the solver prove that no two rows overlap. `check` is timed as a whole
process, and must leave nothing undecided.

The language server runs in its own process. A change is timed from sending it to receiving the findings of the whole
check, which the client knows by their gaps. The figure is the median of 15 changes.
"""

import asyncio
import itertools
import json
import random
import re
import subprocess
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median

from ..harness import ROUGHCUT, Figure, seconds
from .engine import kb_text, layered_rules

RULES = 1_000
CHANGES = 15


def rule_bases() -> dict[str, str]:
    rng, plain = random.Random(0), kb_text(layered_rules(RULES))
    numeric = re.sub(r"(?m)^(attribute x\d+): yes, no", r"\1: number 0..100", plain)
    rows = list(itertools.product("abcd", repeat=5))[1:]

    def comparison(test: re.Match[str]) -> str:
        return f"{test[1]} {'<' if test[2] == 'no' else '>='} {rng.randint(5, 95)}"

    return {
        "layered": plain,
        "with conflicts": re.sub(r"(?m)yes$", lambda _: rng.choice(["yes", "no"]), plain),
        "with certainty factors": re.sub(r"(?m)yes$", lambda _: f"yes cf {rng.choice([1, 0.9, 0.5, -0.4])}", plain),
        "with numeric ranges": re.sub(r"(x\d+) = (yes|no)", comparison, numeric),
        "with cloud terms": numeric.replace(
            "0..100", "0..100 term yes = rising(70, 15, 1) term no = falling(30, 15, 1)"
        ),
        "a decision table": "rules t -> d\n|p|q|r|s|t|d|\n"
        + "".join(f"|{'|'.join(row)}|{rng.choice('xyz')}|\n" for row in rows),
    }


def run_check(path: Path) -> None:
    report = json.loads(subprocess.run([ROUGHCUT, "check", path, "--json"], capture_output=True, check=False).stdout)
    if not report["complete"] or not any(problem["kind"] == "gap" for problem in report["problems"]):
        raise AssertionError(f"the check of {path} was not complete")


async def editor_seconds(path: Path) -> float:
    from lsprotocol import types
    from pygls.lsp.client import LanguageClient

    client, text, uri = LanguageClient("benchmark", "1"), path.read_text(), path.as_uri()
    published: asyncio.Queue[types.PublishDiagnosticsParams] = asyncio.Queue()
    client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda params: published.put_nowait(params))

    async def checked() -> None:
        while not any(found.code == "gap" for found in (await published.get()).diagnostics):
            pass

    await client.start_io(ROUGHCUT, "lsp")
    await client.initialize_async(types.InitializeParams(types.ClientCapabilities()))
    client.text_document_did_open(types.DidOpenTextDocumentParams(types.TextDocumentItem(uri, "roughcut", 0, text)))
    await checked()
    times = []
    for version in range(1, CHANGES + 1):
        text += f"rule added{version}: if x1 = yes and x{version + 1} = no then h0_{version} = yes\n"
        changes = [types.TextDocumentContentChangeWholeDocument(text)]
        started = time.perf_counter()
        document = types.VersionedTextDocumentIdentifier(version, uri)
        client.text_document_did_change(types.DidChangeTextDocumentParams(document, changes))
        await checked()
        times.append(time.perf_counter() - started)
    await client.shutdown_async(None)
    client.exit(None)
    await client.stop()
    return median(times)


def figures() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        for name, text in rule_bases().items():
            (path := Path(folder, f"{name}.kb")).write_text(text)
            took = seconds(partial(run_check, path), 3)
            yield Figure(f"`check`, {RULES:,} rules, {name}", took, target="under 5 s", met=took < 5)
        took = asyncio.run(editor_seconds(Path(folder, "layered.kb")))
        yield Figure(
            f"findings in the editor after a change, {RULES:,} rules", took, target="under 0.5 s", met=took < 0.5
        )
