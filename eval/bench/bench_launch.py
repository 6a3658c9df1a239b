"""The launcher and the hook, against a program that does nothing."""

import json

from measure import Bench, Sample, medians

LAUNCHING = {"GROOM_BACKGROUND": "1"}


def run(bench: Bench) -> None:
    wiki = bench.folder / "launch/wiki"
    bench.call(bench.groom, "init", wiki)
    trigger = [str(bench.groom), "-C", str(wiki), "trigger"]

    def nothing() -> Sample:
        return bench.once(["/bin/true"])

    def finish() -> None:
        bench.once([*trigger, "--wait"], LAUNCHING)

    finish()
    (stamp,) = wiki.glob(".git/groom/*/stamp")
    ours, peer = medians(500, lambda: bench.once(trigger, LAUNCHING), nothing)
    bench.ratio("trigger, not due, to /bin/true", ours, peer, 1.7)

    def launching() -> Sample:
        stamp.unlink()
        sample = bench.once(trigger, LAUNCHING)
        assert stamp.exists(), "the trigger did not launch"
        finish()
        return sample

    ours, peer = medians(100, nothing, launching)[::-1]
    bench.ratio("trigger, launching, to /bin/true", ours, peer, 5)

    source = bench.folder / "launch/main.c"
    source.write_text("int main(void) { return 0; }\n" * 200)
    event = bench.folder / "launch/event.json"
    read = {"tool_name": "Read", "tool_input": {"file_path": str(source)}}
    event.write_text(json.dumps(read | {"tool_response": {"content": source.read_text()}}))
    ours, peer = medians(500, lambda: bench.once([bench.groom, "hook"], LAUNCHING, event), nothing)
    bench.ratio("hook, outside the wiki, to /bin/true", ours, peer, 2)
