import re
from pathlib import Path

from tests.serving import KEY

GUIDE = Path(__file__).parents[3] / "docs" / "client.md"


def test_the_guide_runs_and_prints_what_it_says(server, secret, monkeypatch):
    monkeypatch.setenv("CUTLINE_API_KEY", KEY)
    monkeypatch.setenv("CUTLINE_WEBHOOK_SECRET", secret)
    code = "\n".join(re.findall(r"```python\n(.*?)```", GUIDE.read_text(), re.DOTALL))
    printed = []
    exec(
        code.replace("http://127.0.0.1:8000", str(server.base_url)),
        {"print": lambda *parts: printed.append(" ".join(map(str, parts)))},
    )
    assert printed == re.findall(r"print\(.*\)  # (.*)", code)
