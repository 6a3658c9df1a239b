"""Stand-ins for the Claude Code and Codex programs, which print what those print."""

import sys

from support.sandbox import PROJECT, write_files

USAGE = {"input_tokens": 900, "output_tokens": 100}


def install_agent(box, program, source):
    """Puts Python `source` on the sandbox's PATH as `program`. It may import from support."""
    header = f"#!{sys.executable} -BIS\nimport sys\nsys.path.append({str(PROJECT / 'tests')!r})\n"
    write_files(box.home, {f"bin/{program}": f"{header}{source}\n"})
    (box.home / "bin" / program).chmod(0o755)
    box.env["PATH"] = f"{box.home}/bin:{box.env['PATH']}"


def claude_result(text):
    return {"type": "result", "subtype": "success", "result": text, "usage": USAGE}


def events_of(program, text):
    """What the program prints when it ends well, with `text` as its last message."""
    if program == "claude":
        return [claude_result(text)]
    said = {"type": "item.completed", "item": {"type": "agent_message", "text": text}}
    return [said, {"type": "turn.completed", "usage": USAGE}]
