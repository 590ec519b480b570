"""Whether an example names only commands, options and choices that exist."""

import re

from tools.command_tree import commands

# `/var/lib` is a path, and no command holds a slash or a full stop in its name.
COMMAND = re.compile(r"/[a-z][\w-]*(?: .*)?", re.DOTALL)


def faults(example, *, in_source=False):
    """A word and a colon is an option, unless a space follows.

    A choice goes by its name, but the source gives its value, which is put into words when it is sent.
    """
    name = re.split(r" \w+:", example.removeprefix("/"))[0]
    command = next((each for each in commands() if each.qualified_name == name), None)
    if command is None:
        yield "no such command"
        return
    known = {each.display_name: each for each in getattr(command, "parameters", ())}
    for option, value in re.findall(r" ([a-z_]+):(?! )(.*?)(?= [a-z_]+:(?! )|$)", example):
        if option not in known:
            yield f"no option {option}"
        elif value and (choices := known[option].choices):
            values = [str(each.value) for each in choices] if in_source else []
            if value not in [*values, *(each.name for each in choices)]:
                yield f"no choice {value}"
