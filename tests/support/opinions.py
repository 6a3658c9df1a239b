"""Scripted second opinions: a command, and a step for a scripted model."""

import json
import sys

SCRIPT = """#!{python} -IS
import json, sys
doubts = json.load(sys.stdin)["doubts"]
with open({log!r}, "a") as log:
    print(json.dumps(doubts), file=log)
WHY = ["Same", "It differs"]
objects = lambda doubt: any(word in doubt["before"] + doubt["after"] for word in {objects_to!r})
print(json.dumps({{"verdicts": [
    {{"id": doubt["id"], "sound": not objects(doubt), "why": WHY[objects(doubt)]}}
    for doubt in doubts
]}}))
"""


class Opinion:
    """A command that calls each doubt sound, unless its passages hold one of `objects_to`."""

    def __init__(self, box, *objects_to):
        self.command, self.log = box.folder / "opinion", box.folder / "opinion.jsonl"
        self.log.write_text("")
        self.command.write_text(
            SCRIPT.format(python=sys.executable, log=str(self.log), objects_to=objects_to)
        )
        self.command.chmod(0o755)
        self.args = ["--opinion-command", str(self.command)]

    @property
    def calls(self):
        """The doubts of each call."""
        return [json.loads(line) for line in self.log.read_text().splitlines()]

    @property
    def doubts(self):
        return [doubt for call in self.calls for doubt in call]


def doubts_in(value):
    """The doubts that a prompt, or a request to a model, asks about."""
    if isinstance(value, str):
        data = value.partition('<data>\n{\n  "doubts":')[2]
        return json.JSONDecoder().raw_decode(data.lstrip())[0] if data else []
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else []
    return [doubt for part in parts for doubt in doubts_in(part)]


def verdicts(doubts, sound):
    return json.dumps({"verdicts": [{"id": d["id"], "sound": sound, "why": "So"} for d in doubts]})


def approve(request):
    return verdicts(doubts_in(request.json), True)


def object_to_all(request):
    return verdicts(doubts_in(request.json), False)
