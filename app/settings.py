"""Settings, from the environment (SANDTABLE_*) and the command line."""

from typing import Annotated

from pydantic import AfterValidator, Field, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict

from app.addresses import origin


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="SANDTABLE_", env_ignore_empty=True, hide_input_in_errors=True)

    database_url: SecretStr | None = None
    host_token: Annotated[SecretStr, Field(min_length=32)] | None = None
    rate_limit: int = Field(default=20, ge=0)
    public_url: Annotated[str, AfterValidator(origin)] | None = None
    trusted_proxy: str | None = None
