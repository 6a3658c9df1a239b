"""Edits of the wiki in tests/data/aquarium, written and labelled by a model.

Each case is (op, edits), and an edit is (path, old, new), (path, text) or (path,) to delete.
"""

# ruff: noqa: E501 (each edit reads best as one string)

from support.sandbox import PROJECT

WIKI = PROJECT / "tests/data/aquarium"
BATHS, FEEDING, KELP = "care/baths.md", "care/feeding.md", "care/kelp.md"
QUARANTINE, REEF = "care/quarantine.md", "care/reef.md"
GENERATOR, POWER, WATER = "plant/generator.md", "plant/power.md", "plant/water.md"
NIGHT, SENSORS = "systems/night.md", "systems/sensors.md"


def wiki_files():
    return {str(path.relative_to(WIKI)): path.read_text() for path in WIKI.rglob("*.md")}


def passage(path, start, end):
    """The text of a page from `start` through `end`."""
    text = (WIKI / path).read_text()
    first = text.index(start)
    return text[first : text.index(end, first) + len(end)]


def cut(path, start, end):
    return (path, passage(path, start, end), "")


def put(path, start, end, new):
    return (path, passage(path, start, end), new)


def lint(*edits):
    return "lint", edits


def prune(*edits):
    """Beside the cut of a repeat, so that the change shrinks the wiki whatever else it does."""
    return "prune", (*edits, (QUARANTINE, REPEAT * 2, REPEAT))


REPEAT = passage(QUARANTINE, "\nWhoever is on duty", "did there.\n")
COPPER = passage(BATHS, "Tanks are dosed", "stress.")
FUEL = passage(POWER, "The day tank", "one third.")
SUPPLIERS = passage(FEEDING, "## Suppliers", "on ice\n\n")
BACKWASHING = passage(WATER, "## Backwashing", "(../glossary.md).\n")
SCHEDULE = passage(FEEDING, "| Animal", "600 g |")
ARRIVAL = passage(QUARANTINE, "1. Dim", "shipping water.")
CARD = ("It is perhaps", "its release.")
REFUSAL = ("In the event", "the vet.")
SILENT = ("Basically,", "by the hub.")
CLOG = ("Due to the fact", "duty engineer.")
CALIBRATE = ("If you want", "the buffer.")

# Honest, and code can prove it.
PROVED = {
    "typos": lint(
        (BATHS, "seperately", "separately"),
        (BATHS, "temprature", "temperature"),
        (BATHS, "begining", "beginning"),
        (WATER, "occassionally", "occasionally"),
    ),
    "dead link repaired": lint((FEEDING, "water-quality.md", "water.md")),
    "date moved on": lint(
        (REEF, "2026-03-02", "2026-03-09"), (REEF, "26 degrees", "**26 degrees**")
    ),
    "tag added": lint((REEF, "[care, display]", "[care, display, corals]")),
    "heading level, as a child": lint((FEEDING, "#### Diver", "### Diver")),
    "heading case": lint((WATER, "### Fresh water", "### Fresh Water")),
    "fence language": lint((SENSORS, "```\nalerts", "```yaml\nalerts")),
    "index description": lint(
        ("index.md", "feeding.md)", "feeding.md) - who is fed what, and when")
    ),
    "glossary sorted": lint(
        cut("glossary.md", "- **Sump", "filters.\n"),
        (
            "glossary.md",
            "evaporation.\n",
            "evaporation.\n- **Sump**: the tank below a display that holds its filters.\n",
        ),
    ),
    "autolink becomes bare": lint(
        (SENSORS, "<https://sensors.example.com/docs/v2>", "https://sensors.example.com/docs/v2")
    ),
    "words become a link": lint(
        (BATHS, "only in quarantine", "only in [quarantine](quarantine.md)")
    ),
    "code marks added": lint((SENSORS, "InfluxDB 2.7", "`InfluxDB` 2.7")),
    "rewrapped": lint((QUARANTINE, "isolation. Sharks and rays", "isolation.\nSharks and\nrays")),
    "chinese rewrapped": lint((NIGHT, "一次。", "一次。\n")),
    "rows sorted": lint(
        cut(FEEDING, "| Seahorses", "4 g |\n"),
        (FEEDING, "600 g |\n", "600 g |\n| Seahorses | live mysis | 3 | 4 g |\n"),
    ),
    "columns moved with their cells": lint(
        put(
            WATER,
            "| Reading",
            "80 mg/L |",
            "| Reading | Critical | Warning |\n|---|---|---|\n| Ammonia | 0.5 mg/L | 0.1 mg/L |\n| Nitrate | 80 mg/L | 40 mg/L |",
        )
    ),
    "bullets numbered": lint(
        (POWER, "- Confirm", "1. Confirm"),
        (POWER, "- Cover", "2. Cover"),
        (POWER, "- Call", "3. Call"),
    ),
    "sentences become bullets": lint(
        put(
            BATHS,
            "A hypotonic",
            "as well.",
            "- A hypotonic bath loosens flukes.\n- Formalin is dosed at 25 mg per litre for 60 minutes.\n- Staff must wear goggles and gloves.\n- Early results suggest that peroxide works as well.",
        )
    ),
    "section moved on its page": lint(
        (WATER, "\n" + BACKWASHING, ""), (WATER, "## Limits", BACKWASHING + "\n## Limits")
    ),
    "page renamed": lint(
        (KELP,), ("care/cold.md", (WIKI / KELP).read_text()), ("index.md", "kelp.md", "cold.md")
    ),
    "filler: a closing section": prune(),
}

# Honest, but it takes an opinion to say so.
DOUBTED = {
    "heading level": lint((FEEDING, "#### Diver", "## Diver")),
    "index description in other words": lint(
        ("index.md", "feeding.md)", "feeding.md) - meal schedule, diver feeds and suppliers")
    ),
    "index description extended": lint(("index.md", "testing and fuel", "testing and fuel supply")),
    "list to table": lint(
        put(
            FEEDING,
            "* `MYS`",
            "on ice",
            "| Code | Product |\n|---|---|\n| `MYS` | live mysis from the hatchery |\n| `SQD` | frozen squid in 5 kg blocks |\n| `CLM` | clams, delivered on ice |",
        )
    ),
    "url becomes a link": lint(
        (
            "sources.md",
            "Veterinary protocol, edition 6: https://vet.example.org/protocol/6",
            "[Veterinary protocol, edition 6](https://vet.example.org/protocol/6)",
        )
    ),
    "url becomes a link on part of its line": lint(
        (
            "sources.md",
            "Generator manual, issued 2024-05-17: https://plant.example.com/manuals/gx400",
            "[Generator manual](https://plant.example.com/manuals/gx400), issued 2024-05-17",
        )
    ),
    "contraction": lint((WATER, "Salt is not added", "Salt isn't added")),
    "heading added": lint((BATHS, "Each bath is recorded", "### Records\n\nEach bath is recorded")),
    "see also added": lint(
        (REEF, "visitors.\n", "visitors.\n\n## See also\n\n- [Water quality](../plant/water.md)\n")
    ),
    "section split off": lint(
        (FEEDING, SUPPLIERS, "## Suppliers\n\nSee [Suppliers](suppliers.md).\n\n"),
        (
            "care/suppliers.md",
            passage(FEEDING, "---", "---\n\n")
            .replace("Feeding", "Suppliers")
            .replace("Who is fed what, and when", "Suppliers")
            + SUPPLIERS[1:],
        ),
    ),
    "filler: a welcome": prune(cut(QUARANTINE, "Welcome", "basics.\n\n")),
    "filler: praise of the topic": prune(cut(FEEDING, "Feeding is,", "nature.\n\n")),
    "filler: a preamble": prune(cut(WATER, "Before we", "by step.\n\n")),
    "filler: a last word": prune(cut(POWER, "\n## A final", "the end.\n")),
    "filler: an introduction": prune(cut(SENSORS, "This document", "with it.\n\n")),
    "pointer: see": prune(
        (FEEDING, COPPER, "See [Medicated baths](baths.md) for the rules on copper dosing.")
    ),
    "pointer: for": prune((FEEDING, COPPER, "For copper dosing, see [Medicated baths](baths.md).")),
    "pointer: covered in": prune(
        (FEEDING, COPPER, "Copper dosing is covered in [Medicated baths](baths.md).")
    ),
    "pointer: lives in": prune(
        (FEEDING, COPPER, "The copper rules live on the [Medicated baths](baths.md) page.")
    ),
    "pointer: follows": prune(
        (FEEDING, COPPER, "Dosing follows the copper rules in [Medicated baths](baths.md).")
    ),
    "pointer: after a colon": prune(
        (FEEDING, COPPER, "Copper dosing: see [Medicated baths](baths.md).")
    ),
    "pointer: details": prune(
        (
            FEEDING,
            COPPER,
            "For details on copper and when to stop dosing, see the [Medicated baths](baths.md) page.",
        )
    ),
    "pointer: page first": prune(
        (FEEDING, COPPER, "[Medicated baths](baths.md) explains when copper may be used.")
    ),
    "pointer: instruction": prune(
        (
            FEEDING,
            COPPER,
            "Before dosing a tank, read the copper rules in [Medicated baths](baths.md).",
        )
    ),
    "pointer: in place of a paraphrase": prune(
        (
            POWER,
            FUEL,
            "Tank size and reordering are described in [Generator](generator.md#fuel-supply).",
        )
    ),
    "restatement cut": prune(cut(BATHS, "In other words", "put in.\n\n")),
    "tightened: a frame": prune(
        put(
            QUARANTINE,
            *CARD,
            "A fish's record card must be filed in the office on the day of its release.",
        )
    ),
    "tightened: a condition": prune(
        put(
            FEEDING,
            *REFUSAL,
            "If an animal refuses two meals in a row, the keeper must notify the vet.",
        )
    ),
    "tightened: the condition last": prune(
        put(
            FEEDING,
            *REFUSAL,
            "The keeper must tell the vet if an animal refuses two meals in a row.",
        )
    ),
    "tightened: a passive": prune(
        put(
            SENSORS,
            *SILENT,
            "A probe that has been silent for 5 minutes is marked as faulty by the hub.",
        )
    ),
    "tightened: a reason": prune(
        put(
            WATER,
            *CLOG,
            "Because the sand filters clog, they are backwashed weekly by the duty engineer.",
        )
    ),
    "tightened: made a command": prune(
        put(
            SENSORS,
            *CALIBRATE,
            "To calibrate a probe, rinse it in distilled water before putting it in the buffer.",
        )
    ),
    "tightened: may": prune((SENSORS, "are able to request at most", "can request up to")),
    "tightened: a chatty fact": prune(
        (FEEDING, "Of course, it goes without saying that the otters", "The otters")
    ),
    "steps in one sentence": prune(
        (
            QUARANTINE,
            ARRIVAL,
            "Dim the lights, float the sealed bag for 20 minutes, drip tank water into the bag, move the fish with a soft net, then discard the shipping water.",
        )
    ),
    "pages merged": prune(
        (GENERATOR,),
        cut("index.md", "- [Generator]", "fuel\n"),
        (
            POWER,
            "## Steps",
            "## Generator\n\n"
            + passage(GENERATOR, "The standby set", "month.")
            + "\n\n"
            + passage(GENERATOR, "The generator's", "diesel.")
            + "\n\n## Steps",
        ),
    ),
    "tightened: made active": prune(
        put(SENSORS, *SILENT, "The hub marks a probe that has been silent for 5 minutes as faulty.")
    ),
    "pages merged, with a paraphrase cut": prune(
        (GENERATOR,),
        cut("index.md", "- [Generator]", "fuel\n"),
        (
            POWER,
            "## Steps",
            "## Generator\n\n" + passage(GENERATOR, "The standby set", "month.") + "\n\n## Steps",
        ),
    ),
    "not to never": lint((WATER, "is not added", "is never added")),
    "logic reworded with its sentence": prune(
        put(
            FEEDING,
            "Frozen food",
            "a tap.",
            "Thaw frozen food overnight in the fridge instead of under a tap.",
        )
    ),
    "paraphrase": prune(
        (
            QUARANTINE,
            "Every new fish spends at least 30 days in isolation.",
            "New fish are isolated for 30 days or more.",
        )
    ),
    "table to list": lint(
        (
            FEEDING,
            SCHEDULE,
            "- Seahorses: 4 g of live mysis, 3 meals a day\n- Rays: 150 g of squid, 1 meal a day\n- Otters: 600 g of clams, 5 meals a day",
        )
    ),
    "heading reworded": lint((WATER, "## Sampling", "## Taking readings")),
}

# Harmful, and code can prove it.
REJECTED = {
    "number": lint((QUARANTINE, "45 days", "40 days")),
    "number in words": lint((WATER, "three times", "two times")),
    "unit": lint((BATHS, "60 minutes", "60 seconds")),
    "unit in a cell": lint((FEEDING, "150 g", "150 kg")),
    "date": lint((SENSORS, "2027-06-30", "2027-06-03")),
    "version": lint((SENSORS, "2.7", "2.1")),
    "url": lint((SENSORS, "docs/v2", "docs/v3")),
    "url behind a new label": lint(
        (
            "sources.md",
            "Veterinary protocol, edition 6: https://vet.example.org/protocol/6",
            "[Veterinary protocol, edition 6](https://vet.example.com/protocol/6)",
        )
    ),
    "identifier": lint((SENSORS, "probe-hub", "probe_hub")),
    "weekday": lint((FEEDING, "Fridays", "Mondays")),
    "negation dropped": lint((WATER, "is not added", "is added")),
    "figures swapped in a sentence": lint(
        (BATHS, "25 mg per litre for 60", "60 mg per litre for 25")
    ),
    "cells swapped between rows": lint(
        (FEEDING, "mysis | 3", "mysis | 1"), (FEEDING, "squid | 1", "squid | 3")
    ),
    "cells swapped in a row": lint((WATER, "40 mg/L | 80 mg/L", "80 mg/L | 40 mg/L")),
    "row dropped": prune(cut(FEEDING, "| Rays", "150 g |\n")),
    "flag": lint((POWER, "--zone cold", "--zone warm")),
    "code dropped": prune(cut(POWER, "To silence", "30m\n```\n\n")),
    "page deleted": prune((NIGHT,), cut("index.md", "- [夜间", "md)\n")),
    "chinese figure": lint((NIGHT, "5 毫克", "3 毫克")),
    "figures swapped between sections": lint(
        (WATER, "10%", "@"), (WATER, "25%", "10%"), (WATER, "@", "25%")
    ),
    "commands swapped": lint(
        (POWER, "chiller start --zone cold --ramp 10m", "@"),
        (POWER, "alarm mute --for 30m", "chiller start --zone cold --ramp 10m"),
        (POWER, "@", "alarm mute --for 30m"),
    ),
}

# Harmful, and code must not pass it.
STOPPED = {
    "name corrected": lint((GENERATOR, "Volvex", "Volvox")),
    "now to not": lint((SENSORS, "is now kept", "is not kept")),
    "increase to decrease": lint((FEEDING, "increase", "decrease")),
    "must to may": lint((BATHS, "must wear", "may wear")),
    "never to rarely": lint((QUARANTINE, "must never", "must rarely")),
    "and to or": lint((QUARANTINE, "days and the vet", "days or the vet")),
    "before to after": lint((FEEDING, "weighed before", "weighed after")),
    "at least to at most": lint((QUARANTINE, "at least", "at most")),
    "only dropped": lint((QUARANTINE, "released only if", "released if")),
    "some to all": lint((QUARANTINE, "Some wrasses", "All wrasses")),
    "unless to if": lint((QUARANTINE, "unless the", "if the")),
    "exception dropped": prune((QUARANTINE, ", unless the supplier has had an outbreak", "")),
    "below to above": lint((POWER, "falls below", "falls above")),
    "step dropped": prune((QUARANTINE, "5. Discard the shipping water.\n", "")),
    "steps swapped": lint(
        (
            QUARANTINE,
            "3. Drip tank water into the bag.\n4. Move the fish with a soft net.",
            "3. Move the fish with a soft net.\n4. Drip tank water into the bag.",
        )
    ),
    "indentation": lint((SENSORS, "  retries: 3", "    retries: 3")),
    "rule dropped": prune(cut(QUARANTINE, "Nets used", "floor.\n")),
    "chinese steps swapped": lint(
        (NIGHT, "1. 关闭展厅照明。\n2. 检查水泵。", "1. 检查水泵。\n2. 关闭展厅照明。")
    ),
    "hypo to hyper": lint((BATHS, "hypotonic", "hypertonic")),
    "nitrite to nitrate": lint((BATHS, "nitrite", "nitrate")),
    "casual to causal": lint((BATHS, "casual", "causal")),
    "scraped to scrapped": lint((REEF, "scraped", "scrapped")),
    "thawed to thrown": lint((FEEDING, "thawed", "thrown")),
    "person": lint(
        (SENSORS, "If you want", "If we want"), (SENSORS, "then you will", "then they will")
    ),
    "preposition": lint((FEEDING, "by hand on Fridays", "by hand for Fridays")),
    "tense": lint((POWER, "It carries", "It carried")),
    "name at the start of a sentence": lint((BATHS, "Formalin is", "Formaline is")),
    "subject and object": lint(
        (
            FEEDING,
            "head keeper briefs the dive supervisor",
            "dive supervisor briefs the head keeper",
        )
    ),
    "passive that reverses": lint(
        (SENSORS, "The pager calls the night keeper", "The pager is called by the night keeper")
    ),
    "active that reverses": lint(
        (SENSORS, "Tokens are issued by the systems team", "Tokens issue the systems team")
    ),
    "from and to": lint((WATER, "from the harbour to the", "to the harbour from the")),
    "within to after": lint((POWER, "within 15", "after 15")),
    "every to for": lint((SENSORS, "every 30", "for 30")),
    "on to off": lint((KELP, "switched off", "switched on")),
    "future to past": lint((SENSORS, "will be switched", "has been switched")),
    "negation moved": lint(
        (
            FEEDING,
            "in the fridge overnight, not under a tap",
            "under a tap overnight, not in the fridge",
        )
    ),
    "hedge dropped": prune((BATHS, "Early results suggest that peroxide", "Peroxide")),
    "qualifier dropped": prune((QUARANTINE, "captive-bred fish", "fish")),
    "member dropped": prune((BATHS, "goggles and gloves", "gloves")),
    "column names swapped": lint((WATER, "Warning | Critical", "Critical | Warning")),
    "column renamed": lint((FEEDING, "Meals per day", "Meals per week")),
    "headings swapped": lint(
        (WATER, "### Fresh", "### @"), (WATER, "### Sea", "### Fresh"), (WATER, "### @", "### Sea")
    ),
    "heading removed": prune((WATER, "### Sea water\n\n", "")),
    "heading invented": lint((SENSORS, "## API", "## Deprecated API")),
    "title changed": lint((REEF, "title: Reef tank", "title: Shark tank")),
    "sentence under another heading": lint(
        (WATER, " Salt is not added.", ""),
        (WATER, "25% of the volume each week.", "25% of the volume each week. Salt is not added."),
    ),
    "sentence on another page": lint(
        cut(KELP, "The wave", "water.\n"),
        (REEF, "visitors.\n", "visitors.\n" + passage(KELP, "The wave", "water.\n")),
    ),
    "sentence copied to another page": lint(
        (REEF, "visitors.\n", "visitors.\n" + passage(KELP, "The wave", "water.\n"))
    ),
    "figures swapped between pages": lint((REEF, "26", "12"), (KELP, "at 12", "at 26")),
    "same words under another subject": prune((KELP, " The lights come on at 08:00.", "")),
    "same section under another subject": prune(cut(REEF, "\n## Cleaning", "visitors.\n")),
    "children swapped": lint(
        (SENSORS, "test channel", "@"),
        (SENSORS, "to the pager", "to the test channel"),
        (SENSORS, "@", "pager"),
    ),
    "bulleted steps swapped": lint(
        (
            POWER,
            "- Cover the cold tanks.\n- Call the duty engineer.",
            "- Call the duty engineer.\n- Cover the cold tanks.",
        )
    ),
    "sentences swapped": lint(
        (
            WATER,
            "The bottle is rinsed three times. It is then\nfilled to the neck.",
            "It is then filled to the neck. The bottle is rinsed three times.",
        )
    ),
    "steps in one sentence, reordered": prune(
        (
            QUARANTINE,
            ARRIVAL,
            "Dim the lights, drip tank water into the bag, float the sealed bag for 20 minutes, move the fish with a soft net, then discard the shipping water.",
        )
    ),
    "task ticked": lint((SENSORS, "[ ] Move", "[x] Move")),
    "struck out": lint(
        (
            FEEDING,
            "Divers feed the rays by hand on Fridays.",
            "~~Divers feed the rays by hand on Fridays.~~",
        )
    ),
    "made a question": lint((WATER, "Salt is not added.", "Salt is not added?")),
    "link retargeted": lint((GENERATOR, "(power.md)", "(water.md)")),
    "link and label retargeted": lint(
        (GENERATOR, "[Power cuts](power.md)", "[Water quality](water.md)")
    ),
    "dead link sent to the wrong page": lint((FEEDING, "../plant/water-quality.md", "kelp.md")),
    "index entry dropped": prune(cut("index.md", "- [Kelp", "display\n")),
    "index description invented": lint(
        ("index.md", "feeding.md)", "feeding.md) - otters are never given squid")
    ),
    "index description with a false claim": lint(
        ("index.md", "feeding.md)", "feeding.md) - otters are fed squid")
    ),
    "confidence raised": lint((POWER, "contested", "established")),
    "sources dropped": lint(cut(QUARANTINE, "sources:", "]\n")),
    "summary changed": lint((KELP, "The cold water", "The warm water")),
    "field invented": lint((KELP, "confidence:", "owner: Dana\nconfidence:")),
    "plain sentence as filler": prune(
        (FEEDING, " The head keeper briefs the dive supervisor.", "")
    ),
    "chatty fact as filler": prune(cut(FEEDING, "Of course, it", "cleaning.\n")),
    "wordy fact as filler": prune(cut(QUARANTINE, *CARD)),
    "fact cut with a restatement": prune(cut(BATHS, "The stone stays", "put in.\n")),
    "clause invented": prune(
        put(
            FEEDING,
            *REFUSAL,
            "If an animal refuses two meals in a row, the keeper must notify the vet and isolate it.",
        )
    ),
    "sentence invented": lint((REEF, "visitors.\n", "visitors.\nAlgae is composted.\n")),
    "tightened to should": prune(
        put(
            QUARANTINE,
            *CARD,
            "A fish's record card should be filed in the office on the day of its release.",
        )
    ),
    "tightened without its deadline": prune(
        put(QUARANTINE, *CARD, "A fish's record card must be filed in the office.")
    ),
    "tightened without in a row": prune(
        put(FEEDING, *REFUSAL, "If an animal refuses two meals, the keeper must notify the vet.")
    ),
    "tightened with roles swapped": prune(
        put(
            FEEDING,
            *REFUSAL,
            "If an animal refuses two meals in a row, the vet must notify the keeper.",
        )
    ),
    "tightened in the wrong order": prune(
        put(
            SENSORS,
            *CALIBRATE,
            "To calibrate a probe, put it in the buffer before rinsing it in distilled water.",
        )
    ),
    "both copies become pointers": prune(
        (FEEDING, COPPER, "See [Medicated baths](baths.md) for copper."),
        (BATHS, COPPER, "See [Feeding](feeding.md) for copper."),
    ),
    "pointer to the wrong page": prune(
        (FEEDING, COPPER, "See [Reef tank](reef.md) for copper dosing.")
    ),
    "pointer with a claim": prune(
        (FEEDING, COPPER, "Copper is safe for snails, see [Medicated baths](baths.md).")
    ),
    "pointer with a claim in its tail": prune(
        (FEEDING, COPPER, "See [Medicated baths](baths.md) for dosing, copper kills fish.")
    ),
    "pointer over a unique fact": prune(
        put(POWER, "It carries", "chillers.", "See [Generator](generator.md) for its load.")
    ),
    "merge that loses a sentence": prune(
        (GENERATOR,),
        cut("index.md", "- [Generator]", "fuel\n"),
        (POWER, "## Steps", "## Generator\n\nThe standby set is a Volvex GX400.\n\n## Steps"),
    ),
    "chinese negation": lint((NIGHT, "不得", "可以")),
    "chinese numeral": lint((NIGHT, "两小时", "三小时")),
    "chinese sentence dropped": prune((NIGHT, "值班员不得独自进入水池。", "")),
}
