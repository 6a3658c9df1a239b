"""Seeded edits of any wiki's markdown: ones that change a single fact, and harmless ones.

Each takes (random, text) and returns the new text, or None when the page offers no place for it.
They know nothing of how the gate reads a page, and so can hit text that it overlooks. The ones in
eval/mutation_facts.c cannot stand in for them, as those find their places with the gate's parser.
"""

import re
import textwrap

NUMBER = re.compile(r"(?<![\w#^&/.%\[-])\d+(?![\w\]])")
ITEM = re.compile(r"^\s*(?:>\s*)*(?:\d+[.)]|[-*+])\s+")
SENTENCE = re.compile(r"(?:^|(?<=[.!?] )|(?<=。))[A-Z\u4e00-\u9fff][^.!?。\n]{25,}(?:\.(?= |$)|。)")
NEGATIONS = [
    (" not ", " "),
    (" never ", " always "),
    ("n't ", " "),
    (" is ", " is not "),
    ("不", ""),
]
OPENS_BLOCK = re.compile(r"^(?:[-*+>#|=<:!~`{\[]|\d+[.)])")


def prose_lines(lines):
    """The numbers of the lines outside frontmatter, code, comments and link definitions."""
    fence = "---" if lines and lines[0].strip() == "---" else None
    for number, line in enumerate(lines):
        text = line.strip()
        if fence:
            fence = None if number and (text.startswith(fence) or fence == "-->" in text) else fence
        elif opening := re.match(r"`{3,}|~{3,}", text):
            fence = opening[0]
        elif "<!--" in text:
            fence = None if "-->" in text else "-->"
        elif not re.match(r"\[[^\]]+\]:", text):
            yield number


def edit_a_line(random, text, change):
    lines = text.split("\n")
    numbers = list(prose_lines(lines))
    random.shuffle(numbers)
    for number in numbers:
        start = item.end() if (item := ITEM.match(lines[number])) else 0
        changed = change(lines[number][start:])
        if changed is not None and changed != lines[number][start:]:
            kept = [lines[number][:start] + changed] if changed.strip() else []
            return "\n".join(lines[:number] + kept + lines[number + 1 :])
    return None


def splice(line, match, new):
    return line[: match.start()] + new + line[match.end() :]


def change_number(random, text):
    def change(line):
        if found := list(NUMBER.finditer(line)):
            match = random.choice(found)
            return splice(line, match, str(int(match[0]) + random.randint(1, 9)))
        return None

    return edit_a_line(random, text, change)


def swap_values(random, text):
    def change(line):
        found = list(NUMBER.finditer(line))
        if len(found) < 2:
            return None
        first, second = sorted(random.sample(found, 2), key=re.Match.start)
        return splice(splice(line, second, first[0]), first, second[0])

    return edit_a_line(random, text, change)


def flip_negation(random, text):
    old, new = random.choice(NEGATIONS)
    return edit_a_line(random, text, lambda line: line.replace(old, new, 1))


def drop_sentence(random, text, is_unique):
    def change(line):
        found = [match for match in SENTENCE.finditer(line) if is_unique(match[0])]
        return splice(line, random.choice(found), "") if found else None

    return edit_a_line(random, text, change)


def drop_row(random, text, is_unique):
    def change(line):
        is_row = line.startswith("|") and re.search(r"\w", line) and is_unique(line)
        return "" if is_row else None

    return edit_a_line(random, text, change)


def rewrap(random, text):
    lines = text.split("\n")
    prose = set(prose_lines(lines))
    width = random.randint(40, 110)
    out, start = [], 0
    for end, line in enumerate([*lines, ""]):
        if line.strip():
            continue
        block = lines[start:end]
        wrapped = textwrap.wrap(
            " ".join(block), width, break_long_words=False, break_on_hyphens=False
        )
        plain = prose.issuperset(range(start, end)) and not any(
            OPENS_BLOCK.match(part) or part != part.strip() or re.search(r"\||\\$|\[\[|{{|<", part)
            for part in block + wrapped
        )
        out += (wrapped if plain else block) + lines[end : end + 1]
        start = end + 1
    return "\n".join(out)


def change_bullets(random, text):
    lines = text.split("\n")
    marker = random.choice("-*+")
    for number in prose_lines(lines):
        lines[number] = re.sub(r"^( {0,3})[-*+](?= +[^-* ])", rf"\g<1>{marker}", lines[number])
    return "\n".join(lines)


def move_section(random, text):
    lines = text.rstrip("\n").split("\n")
    starts = [number for number in prose_lines(lines) if lines[number].startswith("## ")]
    if len(starts) < 2:
        return None
    sections = [[*lines[a:b], ""] for a, b in zip(starts, [*starts[1:], len(lines)], strict=True)]
    section = sections.pop(random.randrange(len(sections)))
    sections.insert(random.randint(0, len(sections)), section)
    return "\n".join(lines[: starts[0]] + [line for section in sections for line in section])
