"""Programs as learners write them, each as edits to a model solution.

An edit is tried on every solution that holds the text which it replaces.
"""

_FUSE = "    fused = []"
_MATCH = "symbols[i:i + 2] == [left, right]"
_REPLAY = "for left, right in merges:\n    symbols = fuse(symbols, left, right)"
_PADDED = "    text = ' ' + ' '.join(symbols) + ' '\n"
_REPLACE = "text.replace(f' {left} {right} ', f' {left}{right} ')"

BACK_TO_BACK = {
    "str.replace": (_FUSE, f"{_PADDED}    return {_REPLACE}.split()"),
    "re.sub": (
        _FUSE,
        "    import re\n    pattern = f'(^| ){left} {right}( |$)'\n"
        "    return re.sub(pattern, f' {left}{right} ', ' '.join(symbols)).split()",
    ),
}

WRONG = BACK_TO_BACK | {
    "replaces until nothing changes": (
        _FUSE,
        f"{_PADDED}    while text != (text := {_REPLACE}): pass\n    return text.split()",
    ),
    "replaces with a space before": (
        _FUSE,
        f"{_PADDED}    return text.replace(f' {{left}} {{right}}', f' {{left}}{{right}}').split()",
    ),
    "replaces with a space after": (
        _FUSE,
        f"{_PADDED}    return text.replace(f'{{left}} {{right}} ', f'{{left}}{{right}} ').split()",
    ),
    "fuses twice at most": (_MATCH, f"{_MATCH} and fused.count(left + right) < 2"),
    "skips a symbol after fusing": ("i += 2", "fused += symbols[i + 2:i + 3]; i += 3"),
    "compares the left symbol's end": (
        _MATCH,
        "symbols[i].endswith(left) and symbols[i + 1:i + 2] == [right]",
    ),
    "matches the text from here on": (_MATCH, "''.join(symbols[i:]).startswith(left + right)"),
    "sorts the merges": ("in merges:", "in sorted(merges):"),
    "sorts the merges by length": (
        "in merges:",
        "in sorted(merges, key=lambda m: len(m[0] + m[1])):",
    ),
    "keeps one merge for each left symbol": ("in merges:", "in dict(merges).items():"),
    "takes the leftmost merge that fits": (
        _REPLAY,
        "while fits := [p for p in zip(symbols, symbols[1:]) if list(p) in merges]:\n"
        "    symbols = fuse(symbols, *fits[0])",
    ),
    "joins any two that spell a token": (
        _REPLAY,
        "made = [left + right for left, right in merges]\n"
        "while fits := [p for p in zip(symbols, symbols[1:]) if ''.join(p) in made]:\n"
        "    symbols = fuse(symbols, *min(fits, key=lambda p: made.index(''.join(p))))",
    ),
    "stops below a count of 2": ("if not counts:", "if not counts or max(counts.values()) < 2:"),
    "stops at the last pair": ("if not counts:", "if len(counts) < 2:"),
    "stops when one word is whole": ("if not counts:", "if min(len(s) for s, _ in corpus) < 2:"),
    "reads one digit of a count": ("int(seen)", "int(seen[0])"),
    "compares counts as text": ("max(counts.values())", "max(counts.values(), key=str)"),
    "prefers short tied pairs": ('key=" ".join', "key=lambda pair: (len(''.join(pair)), pair)"),
    "breaks ties by the right symbol": ('key=" ".join', "key=lambda pair: pair[::-1]"),
    "breaks ties by the right letter": ("min(tied)", "min(tied, key=lambda pair: pair[::-1])"),
    "tries three letters at most": ("range(end)", "range(max(0, end - 3), end)"),
    "tries ten letters at most": ("range(end)", "range(max(0, end - 10), end)"),
    "uses a piece once": (
        "if piece in costs:",
        "if piece in costs and (piece not in best[start][1] or not piece[1:]):",
    ),
    "takes a whole word that is a piece": (
        "= best[-1]",
        "= (costs[word], [word]) if word in costs else best[-1]",
    ),
    "compares the cost for each piece": ("min(ways)", "min(ways, key=lambda w: w[0] / len(w[1]))"),
    "starts from a low infinity": ("min(ways)", "min(ways + [(99, [])])"),
    "compares totals as text": ("min(ways)", "min(ways, key=str)"),
    "marks only the second token": ('mark = "##"', 'mark = "" if mark else "##"'),
    "falls back on an unmarked token": (
        "mark + word[:end] in vocabulary",
        "{mark + word[:end], word[:end]} & vocabulary",
    ),
    "removes the match everywhere": ("word = word[end:]", "word = word.replace(word[:end], '')"),
    "strips the match's letters": ("word = word[end:]", "word = word.lstrip(word[:end])"),
}

RIGHT = {
    "looks around with re.sub": (
        _FUSE,
        "    import re\n    pattern = rf'(?<!\\S){left} {right}(?!\\S)'\n"
        "    return re.sub(pattern, left + right, ' '.join(symbols)).split()",
    ),
    "takes the earliest merge that fits, as GPT-2 does": (
        _REPLAY,
        "while fits := [m for m in merges if tuple(m) in zip(symbols, symbols[1:])]:\n"
        "    symbols = fuse(symbols, *fits[0])",
    ),
    "compares tied pairs as tuples": (', key=" ".join', ""),
    "keeps the last of equal ways": ("min(ways)", "min(ways[::-1], key=lambda way: way[0])"),
}


def edited(program, edits):
    """Each edit that fits the program, as {source: name}."""
    return {program.replace(old, new): name for name, (old, new) in edits.items() if old in program}
