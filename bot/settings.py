"""What the host sets in the environment."""

import re
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, PositiveFloat, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.errors import Invalid
from bot.text import t


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_ignore_empty=True, frozen=True)

    discord_token: SecretStr = SecretStr("")
    umpire_database: Path = Path("umpire.db")
    umpire_log_level: Literal["error", "warning", "info"] = "warning"
    """There is no debug, at which discord.py logs all that players type."""
    umpire_replicated: bool = False
    """The host's word that the database outlives its disk."""
    umpire_library: Path | None = None
    """A folder of datasheets, catalogues and boards, for every server."""
    umpire_job_seconds: PositiveFloat = 4.0
    """After this, work for a command is ended and the command refused."""
    umpire_erase_after_days: Annotated[int, Field(ge=1, le=3650)] | None = None
    """Counted from the bot's removal from a server."""
    umpire_contact: str = ""
    """How users reach the host, for the privacy policy."""

    @field_validator("discord_token")
    @classmethod
    def _bare_token(cls, token: SecretStr) -> SecretStr:
        """Tokens get pasted with quotes, a line end or the `Bot` of an HTTP header."""
        return SecretStr(token.get_secret_value().strip().strip("\"'").removeprefix("Bot ").strip())

    @field_validator("umpire_database", "umpire_library")
    @classmethod
    def _under_home(cls, path: Path | None) -> Path | None:
        return path.expanduser() if path and path.parts[:1] == ("~",) else path

    @field_validator("umpire_log_level", mode="before")
    @classmethod
    def _in_any_case(cls, level: str) -> str:
        return level.strip().lower()

    def require_token(self) -> str:
        token = self.discord_token.get_secret_value()
        if not token:
            raise Invalid(t("DISCORD_TOKEN is not set. Set it to the bot's token, or try `umpire demo`."))
        if not re.fullmatch("[!-~]+", token):
            raise Invalid(t("DISCORD_TOKEN holds a space or a character that no token has. Copy it again."))
        return token


def read_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        fault = error.errors()[0]  # The error's own message would quote the value.
        wanted = fault["msg"].removeprefix("Input should be ")
        wanted = "true or false" if fault["type"] == "bool_parsing" else wanted
        raise Invalid(f"{str(fault['loc'][0]).upper()} must be {wanted}.") from None
