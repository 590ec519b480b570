"""What the host sets in the environment."""

import re
from pathlib import Path

from pydantic import SecretStr, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.errors import Invalid
from bot.text import t


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_ignore_empty=True, frozen=True)

    discord_token: SecretStr = SecretStr("")
    umpire_database: Path = Path("umpire.db")

    @field_validator("discord_token")
    @classmethod
    def _bare_token(cls, token: SecretStr) -> SecretStr:
        """Tokens get pasted with quotes, a line end or the `Bot` of an HTTP header."""
        return SecretStr(token.get_secret_value().strip().strip("\"'").removeprefix("Bot ").strip())

    @field_validator("umpire_database")
    @classmethod
    def _under_home(cls, path: Path) -> Path:
        return path.expanduser() if path.parts[:1] == ("~",) else path


def read_settings() -> Settings:
    settings = Settings()
    token = settings.discord_token.get_secret_value()
    if not token:
        raise Invalid(t("DISCORD_TOKEN is not set. Set it to the bot's token, or try `umpire demo`."))
    if not re.fullmatch("[!-~]+", token):
        raise Invalid(t("DISCORD_TOKEN holds a space or a character that no token has. Copy it again."))
    return settings
