import re


def printed_examples(text):
    for command, options in re.findall(r"^`/([a-z0-9 ]+?) (\w+:.*)`$", text, re.MULTILINE):
        yield command, dict(re.findall(r"(\w+):(.*?)(?= \w+:|$)", options))


async def test_every_example_works_as_printed_and_by_its_button(club):
    shown = await club.alice.slash("help")
    examples = list(printed_examples(shown.text))
    assert len(examples) == len(shown.labels) >= 4
    commands = {command.qualified_name: command for command in club.bot.tree.walk_commands()}
    for (name, typed), label in zip(examples, shown.labels, strict=True):
        whole = {option.name for option in commands[name].parameters if option.type.name == "integer"}
        options = {option: int(value) if option in whole else value for option, value in typed.items()}
        assert not (await club.alice.slash(name, club.new_channel("typed"), **options)).private, name
        fresh = await club.alice.slash("help", club.new_channel("pressed"))
        assert not (await club.alice.click(fresh, label)).private, label


async def test_a_new_server_gets_one_welcome(club):
    channel = await club.join_server()
    await club.restart()
    (welcome,) = club.posts(channel)
    assert welcome.text == (await club.alice.slash("help")).text


async def test_no_welcome_where_the_bot_may_not_post(club):
    assert club.posts(await club.join_server(may_post=False)) == []
    assert await club.bot.referee.store.next_errand() is None
