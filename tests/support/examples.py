"""Whether an example names only commands, options and choices that exist."""

import re

from tools.command_tree import commands

# `/var/lib` is a path, and no command holds a slash or a full stop in its name.
COMMAND = re.compile(r"/[a-z][\w-]*(?: .*)?", re.DOTALL)


def faults(example):
    """A choice goes by its name. A word and a colon is an option, unless a space follows."""
    name = re.split(r" \w+:", example.removeprefix("/"))[0]
    command = next((each for each in commands() if each.qualified_name == name), None)
    if command is None:
        yield "no such command"
        return
    known = {each.display_name: each for each in getattr(command, "parameters", ())}
    for option, value in re.findall(r" ([a-z_]+):(?! )(.*?)(?= [a-z_]+:(?! )|$)", example):
        if option not in known:
            yield f"no option {option}"
        elif value and known[option].choices and value not in [each.name for each in known[option].choices]:
            yield f"no choice {value}"
