import asyncio

from roughcut.app.lsp.analysis import Analysis
from roughcut.solver.learning import learn as learning

TEXT = """
table seen -> fault
  | cranks | fault   |
  | no     | battery |
  | yes    | fuel    |
learn from seen using lem2
"""


def test_rules_are_learned_again_only_when_the_table_or_the_options_change(monkeypatch, tmp_path):
    file, calls, learn = str(tmp_path.resolve() / "a.kb"), [], learning.learn
    monkeypatch.setattr(learning, "learn", lambda table, **options: calls.append(table) or learn(table, **options))

    async def edit(*texts):
        analysis, published = (
            Analysis(file, lambda compilation, _: published.put_nowait(compilation), print),
            asyncio.Queue(),
        )
        for text in texts:
            analysis.update({file: text})
            while (compilation := await published.get()).documents[0].text != text:
                pass
            yield len(calls), {value for rule in compilation.model.all_rules for value in rule.votes}

    async def edits():
        other = TEXT.replace("fuel   ", "starter")
        return [step async for step in edit(TEXT, "# a note" + TEXT, other, other.replace("lem2", "reduct"))]

    before, after = {"battery", "fuel"}, {"battery", "starter"}
    assert asyncio.run(asyncio.wait_for(edits(), 60)) == [(1, before), (1, before), (2, after), (3, after)]
