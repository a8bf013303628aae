import json
import logging

from app.platform.logs import SecretFreeFormatter, secrets_of
from app.platform.settings import Settings


def test_an_error_that_quotes_secrets_is_logged_without_them():
    settings = Settings(
        api_key='the "admin" key',
        previous_webhook_secret="b2xkZXI=",
        database_url="postgresql://user:s%40uce@db/name",
        redis_url="unix:///run/redis.sock?password=hunter2",
    )
    secrets = ['"admin"', "b2xkZXI", "s@uce", "s%40uce", "hunter2", "ab" * 32, "in-query", "borne"]
    text = (
        f'the "admin" key, b2xkZXI=, s@uce, {settings.database_url}, hunter2, cutline_{"ab" * 32}, '
        "/predictions?key=in-query&min_seq=4, Bearer borne"
    )
    error = (ValueError, ValueError(text), None)
    record = logging.LogRecord("app", logging.ERROR, "", 0, "Failed: %s", (text,), error)
    record.cause = [text]
    line = json.loads(SecretFreeFormatter(secrets_of(settings)).format(record))
    assert line.keys() == {"time", "level", "logger", "message", "exception", "cause"}
    for part in (line["message"], line["exception"], line["cause"]):
        assert "min_seq=4" in part
        assert [secret for secret in secrets if secret in part] == []
